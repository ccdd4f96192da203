package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.trigger.Interval;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The interval of an event.
 *
 * @param date that of its start, in the trigger's zone
 * @param rows only if it is restated, as is {@code previousRows}
 */
public record LandedInterval(
        Instant start,
        Instant end,
        String date,
        @JsonInclude(NON_NULL) @Nullable Long rows,
        @JsonInclude(NON_NULL) @Nullable Long previousRows) {
    public static LandedInterval of(Interval interval, ZoneId zone) {
        return new LandedInterval(
                interval.start(), interval.end(), interval.date(zone).toString(), null, null);
    }

    public LandedInterval restated(long before, long now) {
        return new LandedInterval(start, end, date, now, before);
    }

    public Interval bounds() {
        return new Interval(start, end);
    }
}
