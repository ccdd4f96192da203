package dev.landed.deadline;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.WallClock;
import dev.landed.job.JobSnapshot;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.TimeRules;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.WeeklyHours;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's time rules, as they are written in its configuration, and how a subject stands with them.
 *
 * @param window empty if it is always open
 * @param cutoffSince when the cutoff was added or last edited
 * @param awaitedTick the oldest tick that the subject has yet to use up
 * @param missed the subject's latest missed deadlines, newest first
 */
public record TimeReport(
        String timezone,
        List<String> window,
        @Nullable String cutoff,
        @Nullable Instant cutoffSince,
        @Nullable Instant awaitedTick,
        List<NextDeadline> deadlines,
        List<MissedDeadline> missed) {
    private static final int MISSED_SHOWN = 200;

    /** The deadline of the trigger or, with a job, of that job, and when it next comes for a tick that is yet to be judged. */
    public record NextDeadline(@Nullable String job, String deadline, Instant next) {}

    /** Null for a trigger with neither a window nor a cutoff. */
    public static @Nullable TimeReport of(JobSnapshot snapshot, Trigger trigger, String subject) {
        if (!trigger.time().any()) {
            return null;
        }
        TimeRules rules = trigger.time();
        Tx tx = snapshot.tx();
        Map<JudgedTicks.Owner, Instant> judged = new JudgedTicks(tx).through(List.of(subject));
        return new TimeReport(
                rules.zone().getId(),
                rules.window() == null
                        ? List.of()
                        : rules.window().hours().stream().map(WeeklyHours::text).toList(),
                rules.cutoff() == null ? null : rules.cutoff().cron().toString(),
                new Cutoffs(tx).since(List.of(trigger), snapshot.now()).get(trigger.name()),
                rules.awaitedTick(new Cursors(tx).of(subject)).orElse(null),
                DeadlineRule.of(subject, trigger, snapshot.config().jobs()).stream()
                        .map(rule -> new NextDeadline(
                                rule.job(),
                                rule.deadline().toString(),
                                rule.nextDue(judged.getOrDefault(JudgedTicks.Owner.of(rule), snapshot.now()))))
                        .toList(),
                new MissedDeadlines(tx).latest(subject, MISSED_SHOWN));
    }

    /** One line for people. */
    public String inWords(Instant now) {
        List<String> parts = new ArrayList<>();
        if (!window.isEmpty()) {
            parts.add("window " + String.join(" and ", window));
        }
        if (cutoff != null) {
            parts.add("cutoff " + cutoff
                    + (awaitedTick == null
                            ? ""
                            : " (waiting for data of " + WallClock.format(awaitedTick, ZoneId.of(timezone)) + ")"));
        }
        deadlines.forEach(
                one -> parts.add("deadline " + one.deadline() + (one.job() == null ? "" : " for job " + one.job())
                        + " (next " + Phrases.relative(one.next(), now) + ")"));
        return "Time rules, in " + timezone + ": " + String.join("; ", parts) + ".";
    }
}
