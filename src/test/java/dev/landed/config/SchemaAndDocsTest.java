package dev.landed.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.landed.base.yaml.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON Schema and the manual's tables of keys are generated. With {@code -Dregenerate}, this test rewrites them. */
class SchemaAndDocsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    void theSchemaIsUpToDate() throws IOException {
        assertUpToDate(Path.of("config/landed.schema.json"), ConfigSchema.text());
    }

    @Test
    void theTablesOfKeysAreUpToDate() throws IOException {
        Map<Path, String> manual = manual();
        KeyTables tables = new KeyTables(manual.values());

        // Every key is in this table or in one below it.
        assertThat(manual.get(Path.of("docs/keys.md"))).contains("<!-- keys: main -->");
        for (Map.Entry<Path, String> page : manual.entrySet()) {
            assertUpToDate(page.getKey(), tables.fill(page.getValue()));
        }
    }

    @Test
    void everyExamplePassesBothParserAndSchema() throws IOException {
        List<String> examples = new ArrayList<>(List.of(Files.readString(Path.of("config/landed.yaml"))));
        examples.add(examples.get(0).replaceAll("(?m)^( *)# (?= *[a-z.-]+:( |$))(?!.*schema=)", "$1"));
        // Other blocks are scenarios and dbt's files.
        String sections = Loader.KEYS.all().stream().map(Key::name).collect(joining("|"));
        Pattern configuration = Pattern.compile("(?s)```yaml\n((?:" + sections + "|x-[a-z-]+):.*?)```");
        manual().values().stream()
                .flatMap(page -> configuration.matcher(page).results())
                .forEach(block -> examples.add(Yaml.with(block.group(1))));

        assertThat(examples).hasSizeGreaterThan(10);
        for (String example : examples) {
            // An include needs at least one file.
            Pattern.compile("([\\w/]+)/(\\*\\*/)?\\*\\.yaml")
                    .matcher(example)
                    .results()
                    .forEach(team -> new Yaml(folder).write(team.group(1) + "/empty.yaml", ""));
            assertThat(ConfigReport.on(new Yaml(folder).write("landed.yaml", example), Map.of(), true, Instant.EPOCH)
                            .problems())
                    .as("%s", example)
                    .isEmpty();
            assertThat(schemaErrors(example)).as("%s", example).isEmpty();
        }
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
    void theSchemaCatchesMistakesToo(String sections) throws IOException {
        assertThat(schemaErrors(Yaml.with(sections))).isNotEmpty();
    }

    @Test
    void noExampleGivesUpOnUpdatesInPlace() throws IOException {
        assertThat(Stream.concat(
                        manual().values().stream(), Stream.of(Files.readString(Path.of("config/landed.yaml")))))
                .noneMatch(Pattern.compile("(?m)^ *(poll: \\{.*)?history-interval: never")
                        .asPredicate());
    }

    private Set<?> schemaErrors(String yaml) throws IOException {
        JsonSchema validator =
                JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema(ConfigSchema.text());
        Object document = new org.yaml.snakeyaml.Yaml().load(yaml);
        return validator.validate(JSON.valueToTree(document));
    }

    private static Map<Path, String> manual() throws IOException {
        Map<Path, String> pages = new TreeMap<>();
        try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
            for (Path page :
                    Stream.concat(Stream.of(Path.of("README.md")), docs).toList()) {
                if (page.toString().endsWith(".md")) {
                    pages.put(page, Files.readString(page));
                }
            }
        }
        return pages;
    }

    private static void assertUpToDate(Path file, String generated) throws IOException {
        if (System.getProperty("regenerate") != null && !Files.readString(file).equals(generated)) {
            Files.writeString(file, generated);
        }
        assertThat(Files.readString(file))
                .withFailMessage(
                        "%s is stale. Rewrite it: mvn -Dquick test -Dtest=SchemaAndDocsTest -Dregenerate", file)
                .isEqualTo(generated);
    }
}
