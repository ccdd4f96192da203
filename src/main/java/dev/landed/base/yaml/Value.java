package dev.landed.base.yaml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * One setting, which may be absent. A reading that fails notes the problem and comes back empty, so that one pass finds
 * every problem.
 */
public record Value(Place place, @Nullable Node node) {

    public Value {
        node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
    }

    /** The root of a file, or empty if the file cannot be read as YAML. */
    public static Optional<Value> ofFile(Path file, LoadContext load) {
        Place place = new Place(load, file, 0, "");
        try {
            return ofText(place, load.read(place.folder(), file));
        } catch (IOException e) {
            place.problem(TextFile.cause(e));
            return Optional.empty();
        }
    }

    public static Optional<Value> ofText(Place place, String yaml) {
        try {
            return Optional.of(new Value(place, YamlTree.parse(yaml, place.load()::spend)));
        } catch (YamlTree.Refused e) {
            place.at(e.line).problem(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Whether anything is given here, right or wrong. Blank text is nothing, so {@code ${NAME:-}} is optional. */
    public boolean isSet() {
        if (node instanceof ScalarNode scalar) {
            return filledIn(scalar).map(text -> !Scalars.tidy(text).isEmpty()).orElse(true);
        }
        return node != null;
    }

    public boolean isWritten() {
        return node != null;
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    public Value required() {
        if (!isSet()) {
            problem(isWritten() ? "is empty, but is required" : "is required");
        }
        return this;
    }

    public void problem(String message) {
        place.problem(message);
    }

    public void warn(String message) {
        place.warn(message);
    }

    /** The value as it is, spaces and all. */
    Optional<String> verbatim() {
        if (node instanceof ScalarNode scalar) {
            return filledIn(scalar);
        }
        if (node != null) {
            problem("must be a single value, not a " + (isMap() ? "map" : "list"));
        }
        return Optional.empty();
    }

    public Optional<String> text() {
        return verbatim().map(Scalars::tidy).filter(text -> !text.isEmpty());
    }

    /** Reads the text with a parser that throws IllegalArgumentException, and quotes the text only as {@code 'text'}. */
    public <T> Optional<T> as(Function<String, @Nullable T> parser) {
        return text().flatMap(text -> attempt(text, () -> parser.apply(text)));
    }

    /** A secret that must pass a check, which may also tidy it. */
    public Optional<Secret> secret(UnaryOperator<String> check) {
        return as(check).map(value -> rereadable(value, (filler, text) -> check.apply(Scalars.tidy(text))));
    }

    /** A secret in which spaces count and that may be empty. */
    public Optional<Secret> verbatimSecret() {
        return verbatim().map(value -> rereadable(value, (filler, text) -> text));
    }

    /** The content of the file that this value names, as a secret. */
    public Optional<Secret> secretFile(UnaryOperator<String> check) {
        return file(check)
                .map(value -> rereadable(value, (filler, path) -> check.apply(filler.read(Scalars.tidy(path)))));
    }

    /** Parses the content of the file that this value names. */
    public <T> Optional<T> file(Function<String, T> parser) {
        return as(path -> parser.apply(place.interpolation().read(path)));
    }

    public Optional<Path> path() {
        return as(text -> {
            Scalars.require(!place.load().ofTeam(), "cannot be used in a team's file");
            return place.interpolation().path(text).toAbsolutePath();
        });
    }

    /** The items that are set. A lone item needs no brackets. */
    public List<Value> items() {
        if (!(node instanceof SequenceNode sequence)) {
            return isSet() ? List.of(this) : List.of();
        }
        List<Node> nodes = sequence.getValue();
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> new Value(place.item(i, nodes.get(i)), nodes.get(i)))
                .filter(Value::isSet)
                .toList();
    }

    /** The items of a list that may be left out, but says nothing if it is empty. */
    List<Value> someItems() {
        List<Value> items = items();
        if (items.isEmpty() && isWritten()) {
            problem("is empty. It needs at least one entry");
        }
        return items;
    }

    Optional<List<String>> exactTexts() {
        Stream<Value> items = node instanceof SequenceNode list
                ? list.getValue().stream().map(item -> new Value(place, item))
                : Stream.of(this);
        List<String> texts = items.flatMap(item -> item.verbatim().stream()).toList();
        if (texts.isEmpty()) {
            problem("is empty. It needs at least one entry");
        }
        return Optional.of(texts).filter(some -> !some.isEmpty());
    }

    /** A map whose keys are the user's own, in the order written. */
    public Map<String, Value> entries() {
        return Section.entriesOf(this, List.of());
    }

    /** A list of single values as one, with commas between them. Any other value stays as it is. */
    public Value joinedWithCommas() {
        if (node instanceof SequenceNode list && list.getValue().stream().allMatch(ScalarNode.class::isInstance)) {
            return replacedBy(list.getValue().stream()
                    .map(item -> new Value(place, item).written())
                    .collect(Collectors.joining(",")));
        }
        return this;
    }

    /** This text, as if it had been written here. */
    Value replacedBy(String text) {
        return new Value(place, new ScalarNode(Tag.STR, text, null, null, ScalarStyle.PLAIN));
    }

    private Optional<String> filledIn(ScalarNode scalar) {
        String written = scalar.getValue();
        return written.contains("${")
                ? attempt(written, () -> place.interpolation().apply(written))
                : Optional.of(written);
    }

    private <T> Optional<T> attempt(String text, Supplier<@Nullable T> reading) {
        try {
            return Optional.ofNullable(reading.get());
        } catch (IllegalArgumentException e) {
            // What was filled in may be a secret in the wrong place, so errors quote what was written.
            String message = String.valueOf(e.getMessage())
                    .replace("'" + text + "'", "'" + written().strip() + "'");
            if (e instanceof Unavailable) {
                place.unavailable(message);
            } else {
                place.problem(message);
            }
            return Optional.empty();
        }
    }

    private String written() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private Secret rereadable(String value, BiFunction<Interpolation, String, String> finish) {
        // Copied out, so that a secret does not keep the whole parsed file in memory.
        String written = written();
        String key = place.key();
        Interpolation filler = place.load().laterInterpolation(place.folder());
        return new Secret(value, written, () -> {
            try {
                return finish.apply(filler, filler.apply(written));
            } catch (IllegalArgumentException e) {
                String message = key + ": " + e.getMessage();
                throw new UncheckedIOException(message, new IOException(message));
            }
        });
    }
}
