package dev.landed.config;

import dev.landed.base.time.WallClock;
import dev.landed.deadline.DeadlineRule;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * The next ticks, windows and deadlines of one trigger, by which its author can see that the rules say what was meant.
 *
 * @param what {@code ticks}, {@code windows}, {@code deadlines}, or {@code deadlines of JOB}
 * @param next in the trigger's time zone
 */
public record TimePreview(String trigger, String what, List<String> next) {
    private static final int SHOWN = 3;

    /** Three weekly openings, of which a clock change may skip one. */
    private static final Duration WINDOWS_WITHIN = Duration.ofDays(29);

    static List<TimePreview> of(Defined defined, Instant now) {
        List<TimePreview> previews = new ArrayList<>();
        for (Trigger trigger : defined.triggers()) {
            ZoneId zone = trigger.time().zone();
            Window window = trigger.time().window();
            Cutoff cutoff = trigger.time().cutoff();
            if (window != null) {
                previews.add(new TimePreview(trigger.name(), "windows", openings(window, now)));
            }
            if (cutoff != null) {
                List<Instant> ticks = cutoff.ticksAfter(now).limit(SHOWN).toList();
                previews.add(new TimePreview(
                        trigger.name(),
                        "ticks",
                        ticks.stream().map(tick -> WallClock.format(tick, zone)).toList()));
                for (DeadlineRule rule : DeadlineRule.of(trigger.name(), trigger, defined.jobs())) {
                    previews.add(new TimePreview(
                            trigger.name(),
                            rule.job() == null ? "deadlines" : "deadlines of " + rule.job(),
                            ticks.stream()
                                    .map(tick ->
                                            WallClock.format(rule.deadline().dueFor(tick, cutoff), zone))
                                    .toList()));
                }
            }
        }
        return previews;
    }

    private static List<String> openings(Window window, Instant now) {
        if (window.nextClose(now).isEmpty()) {
            return List.of("always open");
        }
        return window.between(now, now.plus(WINDOWS_WITHIN)).stream()
                .limit(SHOWN)
                .map(opening ->
                        (opening.opens().isAfter(now) ? WallClock.format(opening.opens(), window.zone()) : "now")
                                + " to " + WallClock.format(opening.closes(), window.zone()))
                .toList();
    }
}
