package dev.landed.event.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.yaml.PlainScalars;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.event.RunKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Maps and lists whose texts are templates. Values go into the leaves, and the whole is then serialized, so no value can
 * change the structure.
 */
public sealed interface JsonTemplate {
    ValueType<JsonTemplate> TYPE = new ValueType<>(value -> Optional.of(read(value)), Map.of());

    JsonNode fill(TemplateValues values);

    Stream<Template> templates();

    /** Differs between two that are configured differently, but for their secrets and the order of their names. Keys depend on it. */
    String hash();

    record Text(Template template, String hash) implements JsonTemplate {
        @Override
        public String toString() {
            return template.toString();
        }

        @Override
        public JsonNode fill(TemplateValues values) {
            return JsonNodeFactory.instance.textNode(template.fill(values));
        }

        @Override
        public Stream<Template> templates() {
            return Stream.of(template);
        }
    }

    /** A number, a boolean or null. */
    record Constant(JsonNode value) implements JsonTemplate {
        @Override
        public JsonNode fill(TemplateValues values) {
            return value;
        }

        @Override
        public Stream<Template> templates() {
            return Stream.empty();
        }

        @Override
        public String hash() {
            return RunKey.hash(List.of("constant", value.toString()));
        }
    }

    record Items(List<JsonTemplate> items) implements JsonTemplate {
        @Override
        public JsonNode fill(TemplateValues values) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(items.stream().map(item -> item.fill(values)).toList());
        }

        @Override
        public Stream<Template> templates() {
            return items.stream().flatMap(JsonTemplate::templates);
        }

        @Override
        public String hash() {
            return RunKey.hash(Stream.concat(Stream.of("items"), items.stream().map(JsonTemplate::hash))
                    .toList());
        }
    }

    record Fields(Map<String, JsonTemplate> fields) implements JsonTemplate {
        @Override
        public ObjectNode fill(TemplateValues values) {
            ObjectNode filled = JsonNodeFactory.instance.objectNode();
            fields.forEach((name, field) -> filled.set(name, field.fill(values)));
            return filled;
        }

        @Override
        public Stream<Template> templates() {
            return fields.values().stream().flatMap(JsonTemplate::templates);
        }

        @Override
        public String hash() {
            List<String> parts = new ArrayList<>(List.of("fields"));
            new TreeMap<>(fields)
                    .forEach((name, field) -> parts.addAll(List.of(name, SecretNames.isOne(name) ? "" : field.hash())));
            return RunKey.hash(parts);
        }
    }

    /** An unquoted value has the type that YAML 1.2 gives it, so False is a boolean and no is text. */
    private static JsonTemplate read(Value value) {
        if (value.isMap()) {
            return new Fields(TYPE.byName().read(value).orElseThrow());
        }
        if (value.node() instanceof SequenceNode list) {
            return new Items(list.getValue().stream()
                    .map(item -> read(new Value(value.place(), item)))
                    .toList());
        }
        if (!(value.node() instanceof ScalarNode scalar)) {
            return new Constant(JsonNodeFactory.instance.nullNode());
        }
        return PlainScalars.typed(scalar, value::warn)
                .<JsonTemplate>map(Constant::new)
                .orElseGet(() -> new Text(
                        Template.TYPE.read(value).orElseGet(() -> new Template("")),
                        RunKey.hash(
                                List.of("text", SecretNames.textWithoutSecrets(scalar.getValue(), value.place())))));
    }
}
