package dev.landed.api;

import static java.util.stream.Collectors.joining;

import dev.landed.operator.Refusal;
import dev.landed.operator.WaitingRequests;
import dev.landed.text.Words;
import dev.landed.yaml.Scalars;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a request's values. JAX-RS would answer a bad one with 404, and not say which it was. */
public final class Arguments {
    /** ISO 8601 also has years with a sign and nine digits, which overflow the store's milliseconds. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd'T'")
            .append(DateTimeFormatter.ISO_OFFSET_TIME)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Arguments() {}

    /** A time with its offset, with a {@code T} or, as SQL and Python print it, a space. */
    public static Instant time(String name, String text) {
        try {
            return OffsetDateTime.parse(text.strip().replaceFirst(" ", "T"), TIME)
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw invalid(
                    name + " must be a time with its offset, as in 2026-05-07T10:00:00Z or 2026-05-07T12:00:00+02:00.");
        }
    }

    public static <E extends Enum<E>> E word(String name, Class<E> type, String text) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> Words.of(constant).equals(text))
                .findFirst()
                .orElseThrow(() -> invalid(name + " must be one of: "
                        + constants.stream().map(Words::of).collect(joining(", ")) + "."));
    }

    public static long whole(String name, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw invalid(name + " must be a whole number, 0 or more.");
        }
        return Long.parseLong(text);
    }

    static Duration duration(String name, String text) {
        try {
            return Scalars.positive(text);
        } catch (IllegalArgumentException e) {
            throw invalid(name + ": " + e.getMessage() + ".");
        }
    }

    static int count(String name, String text) {
        return (int) Math.min(whole(name, text), Integer.MAX_VALUE);
    }

    static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw invalid(name + " is required.");
        }
        return value;
    }

    /** An empty value counts as none, since that is what a form sends. */
    static @Nullable String optional(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }

    /** No id has anything else, and PostgreSQL would fail on a NUL as if the store were at fault. */
    public static String eventId(@Nullable String text) {
        String id = required("id", text).strip();
        if (!id.matches("[rhaj]-[0-9a-f]{1,64}")) {
            throw invalid("'" + id
                    + "' is not an event's id, which is r-, h-, a- or j- and hex digits. landed events lists them.");
        }
        return id;
    }

    static <T> T body(@Nullable T body) {
        return required("A JSON body", body);
    }

    static String jobName(@Nullable String text) {
        String name = required("job", text).strip();
        if (!name.matches("[A-Za-z0-9-]{1,200}")) {
            throw invalid("job must be a job's name, which has only letters, digits and hyphens.");
        }
        return name;
    }

    static Duration waitingTime(String seconds) {
        return waitingTime(seconds.matches("\\d{1,9}(\\.\\d{1,20})?") ? Double.parseDouble(seconds) : Double.NaN);
    }

    static Duration waitingTime(double seconds) {
        if (!(seconds >= 0 && seconds <= WaitingRequests.LONGEST_WAIT.toSeconds())) {
            throw invalid("wait must be from 0 to " + WaitingRequests.LONGEST_WAIT.toSeconds() + " seconds.");
        }
        return Duration.ofMillis(Math.round(seconds * 1_000));
    }

    static Refusal invalid(String message) {
        return new Refusal(Refusal.Kind.INVALID, message);
    }
}
