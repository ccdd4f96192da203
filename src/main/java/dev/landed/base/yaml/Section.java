package dev.landed.base.yaml;

import dev.landed.base.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A map as it was written, whose keys {@link Keys} declares. */
public record Section(Place place, Map<String, Value> entries) {
    private static final Pattern SHOWN = Pattern.compile("[\\p{L}\\p{N}_.@$*-]{0,80}+");

    static Section of(Value map, List<String> keys, Predicate<String> ignored) {
        Map<String, Value> entries = entriesOf(map, keys);
        entries.forEach((key, value) -> {
            if (!keys.contains(key) && !ignored.test(key)) {
                value.problem("is not a known key. " + advice(key, keys));
            }
        });
        return new Section(map.place(), entries);
    }

    public <T> T get(Key<T> key) {
        return key.reader().apply(value(key));
    }

    /** What the one alternative that is given holds. */
    public <T> Optional<T> get(OneOf<T> alternatives) {
        return alternatives.read(this);
    }

    /** A key as it was written: to ask whether it is set, or to note a problem on its line. */
    public Value value(Key<?> key) {
        return value(key.name());
    }

    public Value value(String key) {
        Value value = entries.get(key);
        return value != null ? value : new Value(place.child(key, place.line()), null);
    }

    static Map<String, Value> entriesOf(Value map, List<String> keys) {
        Map<String, Value> entries = new LinkedHashMap<>();
        if (map.node() instanceof MappingNode mapping) {
            collect(map.place(), mapping, keys, entries);
        } else if (map.isSet()) {
            map.problem("must be a map, with a space after the colon of each key");
        }
        return entries;
    }

    /**
     * A map's own keys win over merged ones, and an earlier merge over a later. SnakeYAML's own merge never ends on a map
     * that merges itself, and forgets which entries were written in braces, where a stray key may be part of a secret.
     */
    private static void collect(Place place, MappingNode mapping, List<String> keys, Map<String, Value> entries) {
        Map<String, Integer> lines = new HashMap<>();
        List<Node> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            int line = YamlTree.line(entry.getKeyNode());
            Node value = entry.getValueNode();
            if (!(entry.getKeyNode() instanceof ScalarNode keyNode)) {
                place.at(line).problem("has a key that is not text. Is a template's {{ ... }} still in place?");
                continue;
            }
            String key = Scalars.tidy(keyNode.getValue());
            Place child = place.child(shown(key), line);
            Integer first = lines.putIfAbsent(key, line);
            boolean stray = mapping.getFlowStyle() == FlowStyle.FLOW
                    && value instanceof ScalarNode scalar
                    && scalar.isPlain()
                    && scalar.getValue().isEmpty()
                    && !keys.contains(key);
            if (stray) {
                // Not named: in {secret: a,b} this key is the second half of the secret.
                place.at(line).problem("has an entry with no value. Put a space after each colon, and quote commas");
            } else if (first != null) {
                child.problem("appears twice. The first is on line " + first);
            } else if (keyNode.getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof SequenceNode list ? list.getValue() : List.of(value));
            } else {
                entries.putIfAbsent(key, new Value(child, value));
            }
        }
        for (Node source : merged) {
            if (source instanceof MappingNode other) {
                collect(place, other, keys, entries);
            } else {
                place.child("<<", YamlTree.line(source)).problem("can merge only maps");
            }
        }
    }

    /** Up to the first character that no key has, since {@code password=hunter2: x} is a key too. */
    private static String shown(String key) {
        Matcher start = SHOWN.matcher(key);
        return !start.lookingAt() || start.end() == key.length() ? key : start.group() + "...";
    }

    private static String advice(String key, List<String> keys) {
        return Spelling.nearest(key.replace('_', '-'), keys)
                .map(nearest -> "Did you mean " + nearest + "?")
                .orElse(keys.isEmpty() ? "There are none here" : "The keys here are " + String.join(", ", keys));
    }
}
