package dev.landed.simulator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A YAML value that knows its file, line and key, and names them in every error message. */
record Setting(String source, String key, Node node) {
    private static final Pattern DURATION =
            Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) *(ms|s|m|h|d|(?:millisecond|second|minute|hour|day)s?)");
    private static final Map<String, Double> NANOS = Map.of("ms", 1e6, "s", 1e9, "m", 60e9, "h", 3600e9, "d", 86_400e9);
    private static final Duration LONGEST_DURATION = Duration.ofDays(365);

    static Setting read(String source, byte[] yaml) {
        var options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            Node root = new Yaml(options).compose(new StringReader(text(source, yaml)));
            if (root == null) {
                throw new InvalidScenario(source, "it is empty");
            }
            return new Setting(source, "", root);
        } catch (MarkedYAMLException e) {
            throw new InvalidScenario(
                    source + ":" + (e.getProblemMark().getLine() + 1), "this is not valid YAML: " + e.getProblem());
        } catch (YAMLException e) {
            throw new InvalidScenario(source, e.getMessage());
        }
    }

    private static String text(String source, byte[] yaml) {
        var text = new StringWriter();
        try (var reader = new UnicodeReader(new ByteArrayInputStream(yaml))) {
            reader.transferTo(text);
        } catch (IOException e) {
            throw new InvalidScenario(source, "it is not UTF-8 text");
        }
        int noBreak = text.toString().indexOf('\u00a0');
        if (noBreak >= 0) {
            long line = text.toString().substring(0, noBreak + 1).lines().count();
            throw new InvalidScenario(
                    source + ":" + line, "this line has a no-break space, as pasted text often does. Type a plain one");
        }
        return text.toString();
    }

    InvalidScenario wrong(@Nullable String problem) {
        return new InvalidScenario(
                source + ":" + (node.getStartMark().getLine() + 1) + (key.isEmpty() ? "" : ": " + key), problem);
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isMap() {
        return node instanceof MappingNode;
    }

    Map<String, Setting> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw wrong("expected keys and values");
        }
        Map<String, Setting> entries = new LinkedHashMap<>();
        for (var entry : mapping.getValue()) {
            String name = new Setting(source, key, entry.getKeyNode()).text();
            var value = new Setting(source, name, entry.getValueNode());
            if (entries.put(name, value) != null) {
                throw value.wrong("this key is given twice");
            }
        }
        return entries;
    }

    /** A list's items; anything else is a list of one. */
    List<Setting> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new Setting(source, key, item))
                        .toList()
                : List.of(this);
    }

    List<String> texts() {
        return items().stream().map(Setting::text).toList();
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw wrong("expected a single value");
        }
        return scalar.getValue().strip();
    }

    /** The text as a constant is spelt: {@code no-data} is NO_DATA. */
    String constant() {
        return text().toUpperCase(Locale.ROOT).replace('-', '_');
    }

    <T> T choice(Map<String, T> options) {
        T chosen = options.get(text().toLowerCase(Locale.ROOT).replace('_', '-'));
        if (chosen == null) {
            throw wrong("'" + text() + "' is not one of " + String.join(", ", new TreeSet<>(options.keySet())));
        }
        return chosen;
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        return choice(EnumSet.allOf(type).stream()
                .collect(toMap(e -> e.name().toLowerCase(Locale.ROOT).replace('_', '-'), e -> e)));
    }

    boolean flag() {
        return choice(Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false));
    }

    int whole(int least, int most) {
        if (!text().matches("\\d{1,10}") || Long.parseLong(text()) < least || Long.parseLong(text()) > most) {
            throw wrong("'" + text() + "' is not a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text());
    }

    int whole() {
        return whole(0, Integer.MAX_VALUE);
    }

    double number(int most) {
        if (!text().matches("\\d*\\.?\\d+") || Double.parseDouble(text()) > most) {
            throw wrong("'" + text() + "' is not a number from 0 to " + most + ", such as 0.25");
        }
        return Double.parseDouble(text());
    }

    Duration duration() {
        Matcher parts = DURATION.matcher(text().toLowerCase(Locale.ROOT));
        if (parts.matches()) {
            String unit =
                    parts.group(2).matches("ms|milli.*") ? "ms" : parts.group(2).substring(0, 1);
            Duration duration =
                    Duration.ofNanos(Math.round(Double.parseDouble(parts.group(1)) * requireNonNull(NANOS.get(unit))));
            if (duration.compareTo(LONGEST_DURATION) <= 0) {
                return duration;
            }
        }
        throw wrong("'" + text() + "' is not a duration of up to a year, such as 500ms, 1.5s, 15m, 2h or 7d");
    }

    Instant instant() {
        try {
            return OffsetDateTime.parse(text().replaceFirst(" ", "T")).toInstant();
        } catch (DateTimeParseException e) {
            throw wrong("'" + text() + "' is not a time with an offset, such as 2026-05-07T10:00:00Z");
        }
    }

    /** Runs the work, and reports an IllegalArgumentException from it at this value's line. */
    <T> T blamedFor(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw wrong(e.getMessage());
        }
    }
}
