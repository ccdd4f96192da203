package dev.landed.trigger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.base.time.WallClock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ticks of a cutoff. Those that come in every hour follow the clock: there are none in an hour that is skipped, and
 * an hour that comes twice has them twice. Any other tick counts once, as {@link WallClock#instant} says.
 */
public record Cutoff(Cron cron, ZoneId zone) {
    private static final Duration LONGEST_CLOCK_CHANGE = Duration.ofDays(1);

    /** A trigger's subjects ask about the same few times, and the cron library takes far longer than all else about a deadline. */
    private static final Cache<List<Object>, Instant> TICKS =
            Caffeine.newBuilder().maximumSize(2_000).executor(Runnable::run).build();

    public Instant after(Instant time) {
        return TICKS.get(List.of(this, time, "after"), key -> findAfter(time));
    }

    public Instant atOrBefore(Instant time) {
        return TICKS.get(List.of(this, time, "before"), key -> findAtOrBefore(time));
    }

    private Instant findAfter(Instant time) {
        if (cron.everyHour()) {
            ZoneOffset offset = zone.getRules().getOffset(time.plusNanos(1));
            Instant tick = cron.after(LocalDateTime.ofInstant(time, offset)).toInstant(offset);
            ZoneOffsetTransition change = zone.getRules().nextTransition(time.plusNanos(1));
            return change == null || tick.isBefore(change.getInstant())
                    ? tick
                    : findAfter(change.getInstant().minusNanos(1));
        }
        LocalDateTime local =
                cron.after(readings(time).min(Comparator.naturalOrder()).orElseThrow());
        while (!WallClock.instant(local, zone).isAfter(time)) {
            local = cron.after(local);
        }
        return WallClock.instant(local, zone);
    }

    private Instant findAtOrBefore(Instant time) {
        if (cron.everyHour()) {
            ZoneOffset offset = zone.getRules().getOffset(time);
            Instant tick =
                    cron.atOrBefore(LocalDateTime.ofInstant(time, offset)).toInstant(offset);
            ZoneOffsetTransition change = zone.getRules().previousTransition(time.plusNanos(1));
            return change == null || !tick.isBefore(change.getInstant())
                    ? tick
                    : findAtOrBefore(change.getInstant().minusNanos(1));
        }
        LocalDateTime local = written(time);
        while (WallClock.instant(local, zone).isAfter(time)) {
            local = cron.atOrBefore(local.minusMinutes(1));
        }
        return WallClock.instant(local, zone);
    }

    /** The newest interval that has ended by this time. */
    public Interval endedBy(Instant time) {
        Instant end = atOrBefore(time);
        return new Interval(atOrBefore(end.minusMillis(1)), end);
    }

    /** The intervals that follow each other from a time on, without end. After an edit, the first need not start at a tick. */
    public Stream<Interval> intervalsFrom(Instant start) {
        return Stream.iterate(new Interval(start, after(start)), last -> new Interval(last.end(), after(last.end())));
    }

    /** The ticks after a time, without end. */
    public Stream<Instant> ticksAfter(Instant time) {
        return Stream.iterate(after(time), this::after);
    }

    /** The time that the cron fields name for a tick. It is what the clock shows then, unless the clock skipped it. */
    public LocalDateTime written(Instant tick) {
        return cron.atOrBefore(LocalDateTime.ofInstant(tick, zone));
    }

    /** What the clock would show by each offset that is in force around this time. */
    private Stream<LocalDateTime> readings(Instant time) {
        return Stream.of(time, time.plus(LONGEST_CLOCK_CHANGE))
                .map(near -> LocalDateTime.ofInstant(time, zone.getRules().getOffset(near)));
    }

    /** The store notices an edit by this text. */
    @Override
    public String toString() {
        return cron + " " + zone;
    }
}
