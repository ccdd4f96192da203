package dev.landed.doctor;

import dev.landed.trigger.TimeRules;
import dev.landed.trigger.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How far a trigger's window and cutoff lower the times that it fires, on an average day of the coming week.
 *
 * @param openShare the part of the time for which the window is open
 * @param ticksInside the ticks that come while it is open
 */
record TimeLimit(double openShare, double openings, double ticks, double ticksInside) {
    private static final int DAYS = 7;

    static TimeLimit of(TimeRules rules, Instant now) {
        Instant end = now.plus(Duration.ofDays(DAYS));
        List<Window.Opening> open = rules.window() == null
                ? List.of(new Window.Opening(now, end))
                : rules.window().between(now, end);
        long openMillis = open.stream()
                .mapToLong(one -> Math.min(one.closes().toEpochMilli(), end.toEpochMilli())
                        - Math.max(one.opens().toEpochMilli(), now.toEpochMilli()))
                .sum();
        double share = (double) openMillis / Duration.ofDays(DAYS).toMillis();
        double openings = open.stream().filter(one -> one.opens().isAfter(now)).count() / (double) DAYS;
        if (rules.cutoff() == null) {
            return new TimeLimit(share, openings, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        List<Instant> ticks = rules.cutoff()
                .ticksAfter(now)
                .takeWhile(tick -> !tick.isAfter(end))
                .toList();
        return new TimeLimit(
                share,
                openings,
                ticks.size() / (double) DAYS,
                ticks.stream().filter(rules::insideWindow).count() / (double) DAYS);
    }

    /** What is left of this many firings a day. All that came while the window was closed fires together when it opens. */
    double on(double events) {
        return Math.min(Math.min(events, ticks), Math.min(events * openShare, ticksInside) + openings);
    }
}
