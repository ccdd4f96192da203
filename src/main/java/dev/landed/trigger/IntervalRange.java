package dev.landed.trigger;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The intervals that start between two dates or times, both included, as someone typed them. Null leaves that side open. */
public record IntervalRange(@Nullable String from, @Nullable String through) {
    public static final IntervalRange ALL = new IntervalRange(null, null);

    public IntervalRange {
        if (first(from, ZoneOffset.UTC).minus(Duration.ofDays(1)).isAfter(last(through, ZoneOffset.UTC))) {
            throw Refusal.invalid("from is " + from + ", which is later than through, " + through + ".");
        }
    }

    public boolean all() {
        return from == null && through == null;
    }

    public Instant first(ZoneId zone) {
        return first(from, zone);
    }

    public Instant last(ZoneId zone) {
        return last(through, zone);
    }

    private static Instant first(@Nullable String text, ZoneId zone) {
        return text == null
                ? Instant.EPOCH
                : parse("from", text, day -> day.atStartOfDay(zone).toInstant(), zone);
    }

    private static Instant last(@Nullable String text, ZoneId zone) {
        return text == null
                ? Instant.ofEpochMilli(Long.MAX_VALUE)
                : parse(
                        "through",
                        text,
                        day -> day.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1),
                        zone);
    }

    private static Instant parse(String side, String text, Function<LocalDate, Instant> ofDay, ZoneId zone) {
        String typed = text.strip().replace(' ', 'T');
        try {
            if (typed.matches("\\d{4}-\\d\\d-\\d\\d")) {
                return ofDay.apply(LocalDate.parse(typed));
            }
            if (typed.matches("\\d{4}-.*")) {
                return ZonedDateTime.parse(typed, DateTimeFormatter.ISO_DATE_TIME.withZone(zone))
                        .toInstant();
            }
        } catch (DateTimeParseException e) {
            // It is refused below.
        }
        throw Refusal.invalid(side + " must be a date, as in 2026-03-01, or a time, as in 2026-03-01T06:00Z, not "
                + Phrases.oneLine(text, 40) + ".");
    }
}
