package dev.landed.web;

import static dev.landed.base.Refusal.invalid;

import dev.landed.base.text.Words;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the routes' typed parameters. The built-in converters would not say which one is wrong, or why. */
@Provider
public final class ParameterConverters implements ParamConverterProvider {
    /** ISO 8601 also has years with a sign and nine digits, which overflow the store's milliseconds. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd'T'")
            .append(DateTimeFormatter.ISO_OFFSET_TIME)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private record Converter<T>(Function<String, Object> reader) implements ParamConverter<T> {
        @Override
        @SuppressWarnings("unchecked") // Class.cast refuses a boxed value for a primitive type.
        public T fromString(String text) {
            return (T) reader.apply(text);
        }

        @Override
        public String toString(T value) {
            return String.valueOf(value);
        }
    }

    @Override
    public <T> @Nullable ParamConverter<T> getConverter(Class<T> type, Type generic, Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            if (annotation instanceof QueryParam query) {
                return converter(query.value(), type);
            }
            if (annotation instanceof PathParam path) {
                return converter(path.value(), type);
            }
        }
        return null;
    }

    private static <T> @Nullable ParamConverter<T> converter(String name, Class<T> type) {
        if (type == int.class) {
            return new Converter<>(text -> (int) Math.min(whole(name, text), Integer.MAX_VALUE));
        }
        if (type == long.class || type == Long.class) {
            return new Converter<>(text -> whole(name, text));
        }
        if (type == double.class) {
            // NaN fails the route's own check of the range, whose message says what is allowed.
            return new Converter<>(
                    text -> text.matches("\\d{1,9}(\\.\\d{1,20})?") ? Double.parseDouble(text) : Double.NaN);
        }
        if (type == Instant.class) {
            return new Converter<>(text -> time(name, text));
        }
        return type.isEnum() ? new Converter<>(text -> word(name, type, text)) : null;
    }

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

    public static <E> E word(String name, Class<E> type, String text) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> words =
                constants.stream().map(constant -> Words.of((Enum<?>) constant)).toList();
        if (!words.contains(text)) {
            throw invalid(name + " must be one of: " + String.join(", ", words) + ".");
        }
        return constants.get(words.indexOf(text));
    }

    public static long whole(String name, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw invalid(name + " must be a whole number, 0 or more.");
        }
        return Long.parseLong(text);
    }
}
