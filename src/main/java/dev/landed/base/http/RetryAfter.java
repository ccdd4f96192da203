package dev.landed.base.http;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The Retry-After header: seconds, or an HTTP date. */
final class RetryAfter {
    private RetryAfter() {}

    /** The wait that it asks for, or zero if it is absent, past or unreadable. */
    static Duration parse(@Nullable String header, Instant now) {
        String text = header == null ? "" : header.strip();
        if (text.matches("\\d+")) {
            return Duration.ofSeconds(new BigInteger(text)
                    .min(BigInteger.valueOf(Integer.MAX_VALUE))
                    .longValue());
        }
        try {
            Instant until = ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO;
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
