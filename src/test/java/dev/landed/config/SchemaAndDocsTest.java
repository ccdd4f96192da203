package dev.landed.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.landed.yaml.ConfigMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parser is asked what it knows through its own errors, which list the keys and the words that it would accept. */
class SchemaAndDocsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String UNKNOWN = "qqqqqqqq";

    @TempDir
    Path folder;

    private JsonNode schema;
    private String docs;

    /** A part of the schema, and how to write a configuration that has a value there. */
    private record Spot(List<String> path, JsonNode schema) {

        String holding(String value) {
            return Yaml.with(
                    path.stream().map(key -> key + ": ").collect(joining("{")) + value + "}".repeat(path.size() - 1));
        }

        Spot child(String key, JsonNode part) {
            return new Spot(Stream.concat(path.stream(), Stream.of(key)).toList(), part);
        }
    }

    @BeforeEach
    void read() throws IOException {
        schema = JSON.readTree(Path.of("config/landed.schema.json").toFile());
        docs = Files.readString(Path.of("docs/configuration.md"));
    }

    @Test
    void schemaAndParserKnowTheSameKeys() {
        List<Spot> maps =
                spots().filter(spot -> spot.schema().has("properties")).toList();

        assertThat(maps).hasSize(13).allSatisfy(map -> {
            String text = map.path().isEmpty() ? Yaml.with(UNKNOWN + ": x") : map.holding("{" + UNKNOWN + ": x}");
            String keys = map.schema()
                    .get("properties")
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .collect(joining(", "));
            assertThat(messages(text))
                    .contains("is not a known key. "
                            + (keys.isEmpty() ? "There are none here" : "The keys here are " + keys));
        });
    }

    @Test
    void schemaParserAndDocsKnowTheSameWords() {
        assertThat(spots().filter(spot -> spot.schema().has("enum"))).hasSize(9).allSatisfy(choice -> {
            List<String> words = choice.schema()
                    .get("enum")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            assertThat(messages(choice.holding(UNKNOWN)))
                    .contains("'" + UNKNOWN + "' is not one of " + String.join(", ", words));
            assertThat(words).allMatch(word -> docs.contains("`" + word + "`"));
        });
    }

    @Test
    void theDocsListEveryKeyWithTheSchemasDefault() {
        Set<String> described = new TreeSet<>();
        spots().filter(spot -> !spot.path().isEmpty())
                .forEach(spot -> spot.schema()
                        .path("properties")
                        .properties()
                        .forEach(key -> described.add(key.getKey() + "="
                                + key.getValue().path("default").asText())));

        Stream<String> rows = Pattern.compile("(?m)^\\| `([a-z-]+)` \\| (?:`(\\S+)` |required |)\\|")
                .matcher(docs)
                .results()
                .map(row -> row.group(1) + "=" + requireNonNullElse(row.group(2), ""));
        assertThat(rows.collect(toSet())).containsExactlyInAnyOrderElementsOf(described);
        schema.get("properties")
                .fieldNames()
                .forEachRemaining(section -> assertThat(docs).contains("## `" + section + "`"));
    }

    @Test
    void everyExamplePassesBothParserAndSchema() throws IOException {
        List<String> examples = new ArrayList<>(List.of(Files.readString(Path.of("config/landed.yaml"))));
        examples.add(examples.get(0).replaceAll("(?m)^( *)# (?= *[a-z.-]+:( |$))(?!.*schema=)", "$1"));
        // Other blocks are scenarios and dbt's files.
        Pattern configuration = Pattern.compile(
                "(?s)```yaml\n((?:snowflake|poll|store|kafka|http|include|triggers|subscribers):.*?)```");
        try (Stream<Path> manual = Files.list(Path.of("docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("README.md")), manual)
                    .filter(Files::isRegularFile)
                    .toList()) {
                configuration
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(block -> examples.add(Yaml.with(block.group(1))));
            }
        }

        assertThat(examples).hasSizeGreaterThan(10).allSatisfy(example -> {
            assertThat(ConfigReport.on(new Yaml(folder).write("landed.yaml", example), Map.of(), true)
                            .problems())
                    .isEmpty();
            assertThat(schemaErrors(example)).isEmpty();
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "poll: {interval: 15}",
                "triggers: {t: {each: a.b.*}}",
                "triggers: {tables: {tables: a.b.c}}",
                "subscribers: {s: {}}",
                "pol: {}"
            })
    void theSchemaCatchesMistakesToo(String sections) {
        assertThat(schemaErrors(Yaml.with(sections))).isNotEmpty();
    }

    private Set<?> schemaErrors(String yaml) {
        JsonSchema validator =
                JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema(schema);
        Object document = new org.yaml.snakeyaml.Yaml().load(yaml);
        return validator.validate(JSON.valueToTree(document));
    }

    private List<String> messages(String text) {
        return new Yaml(folder)
                .report(text).problems().stream().map(ConfigMessage::message).toList();
    }

    private Stream<Spot> spots() {
        return under(new Spot(List.of(), schema)).filter(spot -> !spot.path().contains("requires"));
    }

    private Stream<Spot> under(Spot spot) {
        JsonNode part = spot.schema();
        List<Spot> next = new ArrayList<>();
        if (part.has("$ref")) {
            next.add(new Spot(spot.path(), schema.at(part.get("$ref").asText().substring(1))));
        }
        part.path("anyOf").forEach(option -> next.add(new Spot(spot.path(), option)));
        part.path("properties").properties().forEach(key -> next.add(spot.child(key.getKey(), key.getValue())));
        if (part.path("additionalProperties").isObject()) {
            next.add(spot.child("name", part.get("additionalProperties")));
        }
        return Stream.concat(Stream.of(spot), next.stream().flatMap(this::under));
    }
}
