package dev.landed.explain;

import dev.landed.base.time.WallClock;
import dev.landed.problem.Advice;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TimeRules;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Puts into words what a subject's cutoff and window ask of it. */
final class TimeAdvice {
    private static final Advice EDITED = Advice.nothingToDo(
            "The trigger has been edited, and the leader has yet to look at it again.", "Ask again in a moment.");

    private final StoreSnapshot snapshot;
    private final Subject subject;
    private final Cursor cursor;
    private final TimeRules rules;

    TimeAdvice(StoreSnapshot snapshot, Subject subject, Cursor cursor) {
        this.snapshot = snapshot;
        this.subject = subject;
        this.cursor = cursor;
        rules = subject.trigger().time();
    }

    Optional<Instant> windowOpens() {
        return Optional.ofNullable(rules.window()).map(window -> window.nextOpen(snapshot.now()));
    }

    Advice beforeCutoff(List<TableStatus> blockers) {
        Instant oldest = blockers.stream()
                .map(TableStatus::dataTimestamp)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(snapshot.now());
        return rules.awaitedTick(cursor)
                .map(tick -> Advice.nothingToDo(
                        subject.name() + " fires once its data has reached the cutoff of " + when(tick) + ". "
                                + TableAdvice.names(blockers) + (blockers.size() == 1 ? " has" : " have")
                                + " data as of "
                                + WallClock.format(oldest, rules.zone()) + ".",
                        "To have an event now, from the present data: " + Advice.fire(subject.name())))
                .orElse(EDITED);
    }

    Advice outsideWindow() {
        return windowOpens()
                .map(opens -> Advice.nothingToDo(
                        "A refresh has landed outside the window, which is " + rules.window() + ", so " + subject.name()
                                + " is held until " + when(opens) + ".",
                        "It then fires once, with the newest versions, unless something else holds it. To have an event now: "
                                + Advice.fire(subject.name())))
                .orElse(EDITED);
    }

    /** What to do about a hold that is normal, and would need nothing, if the subject were not late. */
    Optional<String> stepIfLate(State state, List<TableStatus> blockers) {
        // The deadline may be a job's. Then the hold is not to blame if that tick has had its event.
        if (snapshot.rows()
                .lateTicks
                .of(subject.name())
                .filter(tick ->
                        cursor.ticksThrough() == null || cursor.ticksThrough().isBefore(tick))
                .isEmpty()) {
            return Optional.empty();
        }
        return switch (state) {
            case WAITING, BEFORE_CUTOFF, UNCHANGED ->
                Optional.of("Look at the refresh history of " + TableAdvice.names(blockers)
                        + " in Snowflake: refreshes may be failing or slow, or the target lag may be too long for the deadline. To refresh now: "
                        + TableAdvice.refresh(blockers));
            case THROTTLED, OUTSIDE_WINDOW ->
                Optional.of("The data is in. To have its event now: " + Advice.fire(subject.name()));
            default -> Optional.empty();
        };
    }

    private String when(Instant time) {
        return WallClock.format(time, rules.zone()) + " (" + snapshot.ago(time) + ")";
    }
}
