package dev.landed.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.time.WallClock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A stretch of time that ends now, laid out from 0 at the left to 100 at the right. */
record Axis(Instant from, Instant to, ZoneId zone) {
    /** The lengths on offer, each with the step between its ticks. */
    private static final NavigableMap<Duration, Duration> STEPS = new TreeMap<>(Map.of(
            Duration.ofMinutes(1), Duration.ofSeconds(10),
            Duration.ofMinutes(5), Duration.ofMinutes(1),
            Duration.ofMinutes(15), Duration.ofMinutes(2),
            Duration.ofHours(1), Duration.ofMinutes(10),
            Duration.ofHours(6), Duration.ofHours(1),
            Duration.ofDays(1), Duration.ofHours(4),
            Duration.ofDays(7), Duration.ofDays(1)));

    static final List<Duration> LENGTHS = List.copyOf(STEPS.keySet());

    /**
     * A round time on the axis.
     *
     * @param label empty where it would be cut off, or run into "now"
     * @param minor every second tick, whose label a narrow screen leaves out
     */
    record Tick(double x, String label, boolean minor) {}

    /** The shortest axis on offer that reaches this far back, or else the longest. */
    static Axis covering(Duration length, Instant now, ZoneId zone) {
        return new Axis(now.minus(requireNonNullElse(STEPS.ceilingKey(length), STEPS.lastKey())), now, zone);
    }

    static double rounded(double coordinate) {
        return Math.round(coordinate * 100) / 100.0;
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    Instant clamp(Instant time) {
        if (time.isBefore(from)) {
            return from;
        }
        return time.isAfter(to) ? to : time;
    }

    double x(Instant time) {
        return rounded(100.0 * Duration.between(from, clamp(time)).toMillis() / length().toMillis());
    }

    Span span(Instant start, Instant end) {
        double left = Math.min(x(start), x(end));
        return new Span(left, rounded(x(end) - left));
    }

    String stamp(Instant time) {
        return Formats.stamp(time, zone);
    }

    /** They fall on round times of the zone's own clock. */
    public List<Tick> ticks() {
        long step = requireNonNull(STEPS.get(length())).toSeconds();
        List<Tick> ticks = new ArrayList<>();
        for (long count = wallSeconds(from) / step + 1; count * step < wallSeconds(to); count++) {
            LocalDateTime time = LocalDateTime.ofEpochSecond(count * step, 0, ZoneOffset.UTC);
            double x = x(WallClock.instant(time, zone));
            ticks.add(new Tick(x, x < 5 || x > 90 ? "" : label(time, step), count % 2 == 1));
        }
        return ticks;
    }

    private long wallSeconds(Instant time) {
        return LocalDateTime.ofInstant(time, zone).toEpochSecond(ZoneOffset.UTC);
    }

    private static String label(LocalDateTime time, long step) {
        String pattern = step < 60 ? "HH:mm:ss" : "HH:mm";
        boolean midnight = time.equals(time.truncatedTo(ChronoUnit.DAYS));
        return DateTimeFormatter.ofPattern(midnight ? "MMM d" : pattern, Locale.ENGLISH)
                .format(time);
    }
}
