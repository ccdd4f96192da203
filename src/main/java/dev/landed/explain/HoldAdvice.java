package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.check.CheckAdvice;
import dev.landed.problem.Advice;
import dev.landed.store.Pauses;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Input;
import dev.landed.trigger.Movements;
import dev.landed.trigger.Policy;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a subject's state into words. */
final class HoldAdvice {
    private static final Set<State> ENDED_BY_A_REFRESH = EnumSet.of(
            State.NEVER_REFRESHED,
            State.BEHIND,
            State.TOO_OLD,
            State.TOO_FEW_ROWS,
            State.SHRUNK,
            State.WAITING,
            State.BEFORE_CUTOFF,
            State.SKEWED);

    private final StoreSnapshot snapshot;
    private final Subject subject;
    private final Policy policy;
    private final Cursor cursor;
    private final List<TableStatus> tables;
    private final List<TableStatus> blockers;
    private final TimeAdvice time;
    private final String detail;
    private final String held;

    HoldAdvice(StoreSnapshot snapshot, Subject subject, Cursor cursor, List<TableStatus> tables, SubjectState stored) {
        detail = stored.detail();
        this.snapshot = snapshot;
        this.subject = subject;
        this.cursor = cursor;
        this.tables = tables;
        policy = subject.trigger().policy();
        time = new TimeAdvice(snapshot, subject, cursor);
        List<TableStatus> named = tables.stream()
                .filter(table -> stored.blockers().contains(table.name()))
                .toList();
        // After an edit that the leader has yet to take in, the stored blockers may be tables that are gone.
        blockers = named.isEmpty() ? tables : named;
        held = ", so " + subject.name() + " is held";
    }

    Advice on(State state) {
        Advice advice = ofState(state);
        return blockers.stream()
                .filter(table -> table.suspended() && ENDED_BY_A_REFRESH.contains(state))
                .findFirst()
                .map(TableAdvice::resume)
                .or(() -> time.stepIfLate(state, blockers))
                .map(step -> new Advice(advice.message(), step))
                .orElse(advice);
    }

    private Advice ofState(State state) {
        return switch (state) {
            case PAUSED -> paused(snapshot, subject.trigger().name());
            case UNREACHABLE -> unreachable();
            case NOT_VISIBLE -> TableAdvice.notVisible(snapshot.config(), blockers, held);
            case NEVER_REFRESHED -> TableAdvice.neverRefreshed(blockers, held);
            case BEHIND -> behind();
            case TOO_OLD -> tooOld();
            case TOO_FEW_ROWS -> tooFewRows();
            case SHRUNK -> shrunk();
            case WAITING -> waiting();
            case BEFORE_CUTOFF -> time.beforeCutoff(blockers);
            case THROTTLED -> throttled();
            case OUTSIDE_WINDOW -> time.outsideWindow();
            case UNCHANGED -> unchanged();
            case SKEWED -> skewed();
            case SETTLING -> settling();
            case CHECKING, CHECK_FAILED, CHECK_ERROR -> new CheckAdvice(snapshot, subject).advice();
            case BROKEN -> broken();
        };
    }

    /** When a hold will end, if the clock alone ends it. */
    Optional<Instant> until(State state) {
        return switch (state) {
            case THROTTLED -> throttledUntil();
            case OUTSIDE_WINDOW -> time.windowOpens();
            case SETTLING -> new Movements(snapshot.tx(), List.of(subject)).settlesAt(subject, cursor);
            default -> Optional.empty();
        };
    }

    private Optional<Instant> throttledUntil() {
        return Optional.ofNullable(cursor.lastEventAt())
                .flatMap(last -> Optional.ofNullable(policy.minInterval()).map(last::plus));
    }

    static Advice paused(StoreSnapshot snapshot, String trigger) {
        return snapshot.pause(Pauses.Kind.TRIGGER, trigger)
                .map(pause -> new Advice(
                        "Trigger " + trigger + " was paused by " + pause.actor() + " " + snapshot.ago(pause.since())
                                + pause.terms(snapshot.now())
                                + ", so it makes no events and starts no job. "
                                + (snapshot.trigger(trigger)
                                                .filter(known -> known.time().cutoff() != null)
                                                .isPresent()
                                        ? "Once resumed, it fires for each interval that has ended meanwhile."
                                        : "Once resumed, it fires once for whatever landed meanwhile."),
                        "To release it: landed resume trigger " + trigger))
                .orElseGet(() -> Advice.nothingToDo(
                        "Trigger " + trigger + " has been resumed, and the leader has yet to look at it again.",
                        "Ask again in a moment."));
    }

    private Advice broken() {
        return new Advice(
                subject.name() + " is held, and the other subjects go on. " + detail,
                new Cursors(snapshot.tx())
                                .find(List.of(subject.name()))
                                .damaged()
                                .contains(subject.name())
                        ? Cursors.ROW.nextStep(subject.name())
                        : "This is a bug in Landed, and the leader's log has the details. It is tried again each minute.");
    }

    private Advice unreachable() {
        if (!detail.isEmpty()) {
            return new Advice(
                    blockers.get(0).name() + " cannot be read" + held + ". " + Phrases.sentence(detail),
                    "Fix that table. Other tables are not affected, and Landed keeps trying.");
        }
        TableStatus first = blockers.stream()
                .filter(table -> table.scope() != null && table.scope().fault() != null)
                .findFirst()
                .orElse(blockers.get(0));
        return TableAdvice.unreachable(first.name(), Optional.ofNullable(first.scope()), held);
    }

    private Advice behind() {
        TableStatus table = blockers.get(0);
        return new Advice(
                table.name() + " shows data as of " + time(table.dataTimestamp()) + ", which is earlier than the "
                        + time(table.announced()) + " already announced" + held
                        + ". A job started now could read older data than the last did.",
                "The hold ends when the table catches up. To hurry it: " + TableAdvice.refresh(blockers));
    }

    private Advice tooOld() {
        TableStatus table = blockers.get(0);
        return new Advice(
                table.name() + " has data as of " + time(table.dataTimestamp()) + ago(table.dataTimestamp())
                        + ", which is past its max-age" + limit(input(table).maxAge()) + held + ".",
                "The hold ends when a refresh brings data within max-age. If none ever does, raise max-age above the table's target lag. To refresh it now: "
                        + TableAdvice.refresh(blockers));
    }

    private Advice tooFewRows() {
        TableStatus table = blockers.get(0);
        Long rows = table.rows();
        Long least = input(table).minRows();
        if (least == null && rows != null && rows == 0) {
            return new Advice(
                    table.name() + " is empty, and checks prove nothing of an empty table" + held + ".",
                    "Find out why its sources have no rows. If it may be empty, give it min-rows: 0.");
        }
        return new Advice(
                table.name() + " has " + (rows == null ? "no row count" : Words.count(rows, "row"))
                        + ", which does not meet its min-rows" + (least == null ? "" : " of " + least) + held + ".",
                "Find out why its sources have too few rows. The hold ends when a refresh brings enough rows, or when min-rows is lowered.");
    }

    private Advice shrunk() {
        TableStatus table = blockers.get(0);
        Long rows = table.rows();
        Long before = cursor.entries().get(input(table).name()) instanceof CursorEntry.At at
                ? at.table().rows()
                : null;
        BigDecimal limit = subject.trigger().quality().maxRowDrop();
        return new Advice(
                table.name() + " has " + (rows == null ? "no row count" : Words.count(rows, "row"))
                        + (before == null ? "" : ", and had " + Words.count(before, "row") + " at the last event")
                        + ". That drop reaches the max-row-drop"
                        + (limit == null ? "" : " of " + limit.toPlainString() + "%") + held + ".",
                "Find out why it lost rows. The hold ends when a refresh brings them back. If the drop is intended: "
                        + Advice.fire(subject.name()) + " --force");
    }

    private Advice waiting() {
        Instant last = cursor.lastEventAt();
        long firing = tables.stream().filter(TableStatus::fires).count();
        boolean all = policy.when() == Policy.When.ALL;
        String awaited = firing == 1 || all ? TableAdvice.names(blockers) : "any of " + TableAdvice.names(blockers);
        String progress = all && blockers.size() < firing
                ? " With when: all it needs every table, and " + (firing - blockers.size()) + " of " + firing
                        + " had advanced at the last read."
                : "";
        String past = last == null ? " It has made no event yet." : " Its last event was " + snapshot.ago(last) + ".";
        String message = subject.name() + " is waiting for " + awaited + " to advance." + progress + past;
        List<TableStatus> stale =
                blockers.stream().filter(table -> !table.incidents().isEmpty()).toList();
        return stale.isEmpty()
                ? Advice.nothingToDo(message, "If a job is missing, look at the last event's deliveries and runs.")
                : new Advice(
                        message,
                        "Look at the refresh history of " + TableAdvice.names(stale)
                                + " in Snowflake: refreshes may be failing or slow.");
    }

    private Advice throttled() {
        return Advice.nothingToDo(
                "A refresh has landed, but the last event" + ago(cursor.lastEventAt())
                        + " is younger than the min-interval"
                        + limit(policy.minInterval()) + held
                        + throttledUntil()
                                .map(end -> " until " + Phrases.time(end) + ago(end))
                                .orElse("") + ".",
                (policy.fireOn() == Policy.FireOn.CHANGE ? "It then fires only if a table has changed. " : "")
                        + "The next event carries the newest versions. To have it now: " + Advice.fire(subject.name()));
    }

    private Advice settling() {
        return Advice.nothingToDo(
                "A table has moved within the settle time" + limit(policy.settle()) + held
                        + until(State.SETTLING)
                                .map(end -> " until " + Phrases.time(end) + ago(end))
                                .orElse("") + ".",
                "It waits longer if a table moves again, but at most six times as long. To have the event now: "
                        + Advice.fire(subject.name()));
    }

    private Advice unchanged() {
        String message = TableAdvice.names(blockers) + " refreshed with no change so far as is known" + held
                + " by fire-on: change.";
        Duration interval = snapshot.config().poll().historyInterval();
        if (interval == null) {
            return new Advice(
                    message
                            + " Refresh history is never read, so an update that leaves rows and bytes equal goes unnoticed.",
                    "If such updates matter, name a warehouse and set poll.history-interval, or use fire-on: refresh.");
        }
        String next = snapshot.tx()
                .daemon()
                .lastHistoryRound()
                .map(last -> last.plus(interval))
                .filter(snapshot.now()::isBefore)
                .map(snapshot::ago)
                .orElse("now");
        return Advice.nothingToDo(
                message,
                "An update that left rows and bytes equal is found in refresh history, whose next round is due " + next
                        + ".");
    }

    private Advice skewed() {
        Instant trailing = blockers.stream()
                .map(TableStatus::dataTimestamp)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(snapshot.now());
        Instant newest = tables.stream()
                .filter(TableStatus::fires)
                .map(TableStatus::dataTimestamp)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(trailing);
        return new Advice(
                TableAdvice.names(blockers) + (blockers.size() == 1 ? " trails" : " trail") + " the newest table by "
                        + Durations.format(Duration.between(trailing, newest)) + ", which is more than the max-skew"
                        + limit(policy.maxSkew()) + held + ".",
                "The hold ends when their data timestamps are close enough. If they never are, raise max-skew or give them the same target lag.");
    }

    private Input input(TableStatus table) {
        return subject.inputs().get(tables.indexOf(table));
    }

    private String ago(@Nullable Instant time) {
        return time == null ? "" : " (" + snapshot.ago(time) + ")";
    }

    private static String time(@Nullable Instant time) {
        return time == null ? "an unknown time" : Phrases.time(time);
    }

    private static String limit(@Nullable Duration limit) {
        return limit == null ? "" : " of " + Durations.format(limit);
    }
}
