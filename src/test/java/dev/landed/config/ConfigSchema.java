package dev.landed.config;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the configuration's JSON Schema from the declarations of its keys. */
final class ConfigSchema {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int WIDTH = 120;
    private static final String HEAD = """
            {
              "$schema": "https://json-schema.org/draft/2020-12/schema",
              "title": "Landed configuration",
              "description": "A main file, or an included one. landed check knows further rules."
            }""";
    private static final String SCALARS = """
            {
              "text": {"type": ["string", "number", "boolean", "null"]},
              "later": {
                "description": "Left empty, or filled in from a variable or a file.",
                "type": ["string", "null"],
                "pattern": "\\\\$\\\\{"
              },
              "duration": {
                "anyOf": [{"type": "string", "pattern": "^ *([0-9]+ *[A-Za-z]+[ ,]*)+$"}, {"$ref": "#/$defs/later"}]
              }
            }""";

    private final ObjectNode definitions = (ObjectNode) JSON.readTree(SCALARS);
    private final Map<String, Keys> defined = new HashMap<>();

    private ConfigSchema() throws JsonProcessingException {}

    static String text() throws JsonProcessingException {
        ConfigSchema schema = new ConfigSchema();
        ObjectNode root = (ObjectNode) JSON.readTree(HEAD);
        root.setAll(schema.section(Loader.KEYS));
        root.set("$defs", schema.definitions);
        return print(root, "", 0) + "\n";
    }

    private ObjectNode section(Keys keys) {
        List<String> required =
                keys.all().stream().filter(Key::required).map(Key::name).toList();
        ObjectNode section = JSON.createObjectNode();
        boolean mayBeEmpty = required.isEmpty() && !keys.schemaRules().containsKey("oneOf");
        section.set("type", json(mayBeEmpty ? List.of("object", "null") : "object"));
        section.put("additionalProperties", false);
        if (!required.isEmpty()) {
            section.set("required", json(required));
        }
        section.setAll((ObjectNode) json(keys.schemaRules()));
        ObjectNode properties = section.putObject("properties");
        for (Key<?> key : keys.all()) {
            ObjectNode property = properties.putObject(key.name());
            property.put(
                    "description",
                    key.description().replaceAll("\\[([^]]+)]\\([^)]+\\)", "$1").replace("`", "") + ".");
            property.setAll((ObjectNode) json(key.schema()));
            if (key.byDefault() != null) {
                boolean bare = key.byDefault().matches("\\d+|true|false");
                property.set(
                        "default", json(bare ? new org.yaml.snakeyaml.Yaml().load(key.byDefault()) : key.byDefault()));
            }
        }
        return section;
    }

    private JsonNode json(Object part) {
        if (part instanceof Keys keys) {
            if (defined.putIfAbsent(keys.name(), keys) == null && !definitions.has(keys.name())) {
                definitions.set(keys.name(), section(keys));
            } else if (defined.get(keys.name()) != keys
                    || !definitions.get(keys.name()).has("properties")) {
                throw new IllegalStateException("Two sections are named " + keys.name() + ". Rename one");
            }
            return json("#/$defs/" + keys.name());
        }
        if (part instanceof Map<?, ?> map) {
            ObjectNode object = JSON.createObjectNode();
            new TreeMap<Object, Object>(map).forEach((name, value) -> object.set((String) name, json(value)));
            return object;
        }
        if (part instanceof List<?> list) {
            return JSON.createArrayNode().addAll(list.stream().map(this::json).toList());
        }
        return JSON.valueToTree(part);
    }

    /** On one line if it fits after {@code used} characters, and otherwise with a line for each member. */
    private static String print(JsonNode node, String indent, int used) {
        String line = oneLine(node);
        if (used + line.length() < WIDTH || node.isEmpty()) {
            return line;
        }
        String inner = indent + "  ";
        if (node.isArray()) {
            return node.valueStream()
                    .map(item -> inner + print(item, inner, inner.length()))
                    .collect(joining(",\n", "[\n", "\n" + indent + "]"));
        }
        return node.propertyStream()
                .map(member -> {
                    String start = inner + label(member.getKey());
                    return start + print(member.getValue(), inner, start.length());
                })
                .collect(joining(",\n", "{\n", "\n" + indent + "}"));
    }

    private static String oneLine(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().map(ConfigSchema::oneLine).collect(joining(", ", "[", "]"));
        }
        return node.isObject()
                ? node.propertyStream()
                        .map(member -> label(member.getKey()) + oneLine(member.getValue()))
                        .collect(joining(", ", "{", "}"))
                : node.toString();
    }

    private static String label(String name) {
        return JSON.getNodeFactory().textNode(name) + ": ";
    }
}
