package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.base.text.Words;
import dev.landed.trigger.Interval;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The interval of an event.
 *
 * @param date that of its start, in the trigger's zone
 * @param rows only if it is restated, as is {@code previousRows}, which a forced event may have left uncounted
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

    public LandedInterval restated(@Nullable Long before, long now) {
        return new LandedInterval(start, end, date, now, before);
    }

    /** As in {@code restated from 3 to 4 rows}, if both counts are known. */
    public static String restatedInWords(@Nullable Long before, @Nullable Long now) {
        if (before == null || now == null) {
            return "restated";
        }
        return before.equals(now)
                ? "restated, still with " + Words.count(now, "row")
                : "restated from " + before + " to " + Words.count(now, "row");
    }

    public Interval bounds() {
        return new Interval(start, end);
    }
}
