package dev.landed.base.yaml;

import dev.landed.base.text.ByteSizes;
import dev.landed.base.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The types of single values. A parser or check that is passed in throws an IllegalArgumentException that says what is
 * wrong, and quotes the text only as {@code 'text'}.
 */
public final class ValueTypes {
    private static final Map<String, Object> ANY_TEXT = Map.of("$ref", "#/$defs/text");
    private static final Map<String, Object> ANY_DURATION = Map.of("$ref", "#/$defs/duration");
    private static final Map<String, Object> FILLED_IN_LATER = Map.of("$ref", "#/$defs/later");

    public static final ValueType<String> TEXT = text(text -> text);
    public static final ValueType<Secret> SECRET = secret(text -> text);

    /** A secret in which the spaces at its ends count. */
    public static final ValueType<Secret> PASSWORD =
            new ValueType<>(value -> value.isSet() ? value.verbatimSecret() : Optional.empty(), ANY_TEXT);

    /** An absolute path. The file is not opened, so a team's file cannot have one. */
    public static final ValueType<Path> PATH = new ValueType<>(Value::path, ANY_TEXT);

    /** A duration longer than zero. */
    public static final ValueType<Duration> DURATION = duration(Scalars::positive);

    /** A duration longer than zero, and at most a day. */
    public static final ValueType<Duration> TIMEOUT = duration(Scalars::timeout);

    /** A number of bytes, from 1 MB up. */
    public static final ValueType<Long> SIZE = new ValueType<>(
            value -> value.as(Scalars::size),
            anyOf(Map.of("type", "string", "pattern", "^" + ByteSizes.SYNTAX + "$"), FILLED_IN_LATER));

    public static final ValueType<Long> COUNT = whole(0, Long.MAX_VALUE, Map.of("type", "integer", "minimum", 0));

    public static final ValueType<Boolean> BOOLEAN = new ValueType<>(
            value -> value.as(Scalars::trueOrFalse),
            anyOf(Map.of("enum", List.of(true, false, "true", "false")), FILLED_IN_LATER));

    /** A single value that is left unread, for a map in which the key decides what the value may be. */
    public static final ValueType<Value> UNREAD = new ValueType<>(Optional::of, ANY_TEXT);

    /** One or more texts as they were written: spaces count, and one may be empty. */
    public static final ValueType<List<String>> EXACT_TEXTS =
            new ValueType<>(Value::exactTexts, TEXT.list().schema());

    private ValueTypes() {}

    public static <T> ValueType<T> text(Function<String, T> parser) {
        return new ValueType<>(value -> value.as(parser), ANY_TEXT);
    }

    /** The name of a trigger, a subscriber or a job, or a pattern of such names. A team can refer only to its own. */
    public static ValueType<String> reference(UnaryOperator<String> parser) {
        return new ValueType<>(
                value -> {
                    Optional<String> name = value.as(parser);
                    name.ifPresent(value.place()::checkOwn);
                    return name;
                },
                ANY_TEXT);
    }

    /** A secret that must pass a check, which may also tidy it. */
    public static ValueType<Secret> secret(UnaryOperator<String> check) {
        return new ValueType<>(value -> value.secret(check), ANY_TEXT);
    }

    /** The path of a file, which gives the file's parsed content. */
    public static <T> ValueType<T> file(Function<String, T> parser) {
        return new ValueType<>(value -> value.file(parser), ANY_TEXT);
    }

    /** The path of a file, which gives the file's content as a secret. */
    public static ValueType<Secret> secretFile(UnaryOperator<String> check) {
        return new ValueType<>(value -> value.secretFile(check), ANY_TEXT);
    }

    public static ValueType<Duration> duration(Function<String, Duration> parser) {
        return new ValueType<>(value -> value.as(parser), ANY_DURATION);
    }

    /** A duration, or a word such as {@code never}. A wrong value counts as the word, so it causes no second problem. */
    public static ValueType<Optional<Duration>> durationOr(String word, Function<String, Duration> parser) {
        return new ValueType<>(
                value -> value.isSet()
                        ? Optional.of(value.as(text -> Scalars.durationOr(word, parser, text)))
                        : Optional.empty(),
                anyOf(ANY_DURATION, Map.of("const", word)));
    }

    public static ValueType<Integer> whole(int least, int most) {
        return whole(least, most, Map.of("type", "integer", "minimum", least, "maximum", most))
                .map(Long::intValue);
    }

    /** One of an enum's constants, written as {@link Words} spells it. */
    public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        List<String> words = Stream.of(type.getEnumConstants()).map(Words::of).toList();
        return new ValueType<>(
                value -> value.as(text -> Scalars.choice(type, text)), anyOf(Map.of("enum", words), FILLED_IN_LATER));
    }

    private static ValueType<Long> whole(long least, long most, Map<String, Object> number) {
        return new ValueType<>(
                value -> value.as(text -> Scalars.whole(text, least, most)),
                anyOf(number, Map.of("type", "string", "pattern", "^[0-9_]+$"), FILLED_IN_LATER));
    }

    static Map<String, Object> anyOf(Object... schemas) {
        return Map.of("anyOf", List.of(schemas));
    }
}
