package dev.landed.dbt;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code manifest.json} as a stream. Most of it is SQL, columns and macros, which are not kept. */
final class Manifest {
    /** Python writes NaN and Infinity bare, and a project's meta or test fixtures may hold them. */
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private static final Pattern ARTIFACT = Pattern.compile("/dbt/([a-z_-]{1,40})/v\\d+");
    private static final String WHERE = "dbt parse writes one to target/manifest.json";

    private final Path file;
    private final JsonParser parser;
    private final SortedMap<String, Resource> resources = new TreeMap<>();

    private final List<DataTest> tests = new ArrayList<>();
    private final SortedMap<String, List<String>> macros = new TreeMap<>();
    private final boolean withTests;

    /** @param resources by their unique ids */
    record Project(SortedMap<String, Resource> resources, List<DataTest> tests, TestMacros macros) {}

    private Manifest(Path file, JsonParser parser, boolean withTests) {
        this.withTests = withTests;
        this.file = file;
        this.parser = parser;
    }

    /** Most of a project's nodes are tests, so they are kept only if they are wanted. */
    static Project read(Path file, boolean withTests) throws ImportFailure {
        if (Files.isDirectory(file)) {
            throw new ImportFailure(file + " is a folder, not a manifest. " + WHERE);
        }
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = JSON.createParser(in)) {
            return new Manifest(file, parser, withTests).read();
        } catch (NoSuchFileException e) {
            throw new ImportFailure(file + " does not exist. " + WHERE);
        } catch (AccessDeniedException e) {
            throw new ImportFailure(file + " cannot be read: permission denied");
        } catch (JsonProcessingException e) {
            throw new ImportFailure(file + malformed(e));
        } catch (IOException e) {
            throw new ImportFailure(file + " cannot be read: " + e.getMessage());
        }
    }

    private static String malformed(JsonProcessingException error) {
        String said = String.valueOf(error.getOriginalMessage());
        if (error instanceof JsonEOFException || said.contains("end-of-input")) {
            return " ends in the middle of its JSON. Was dbt still writing it, or a download cut short?";
        }
        var at = error.getLocation();
        String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return (said.contains("UTF-8") ? " is not UTF-8 text" : " is not JSON") + place + ", so it is not a manifest. "
                + WHERE;
    }

    private Project read() throws IOException, ImportFailure {
        JsonToken first = parser.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw notAManifest(first == null ? "it is empty" : "it is not a JSON object");
        }
        JsonNode metadata = JSON.missingNode();
        boolean hasNodes = false;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            hasNodes |= key.equals("nodes") && parser.isExpectedStartObjectToken();
            switch (key) {
                case "metadata" -> metadata = JSON.readTree(parser);
                case "nodes", "sources", "exposures", "metrics", "semantic_models", "saved_queries", "functions" ->
                    readResources();
                case "macros" -> readMacros();
                default -> parser.skipChildren();
            }
        }
        if (parser.nextToken() != null) {
            throw notAManifest("it holds more than one JSON value");
        }
        check(metadata, hasNodes);
        return new Project(
                resources, tests, new TestMacros(metadata.path("project_name").asText(), macros));
    }

    private void check(JsonNode metadata, boolean hasNodes) throws ImportFailure {
        Matcher artifact = ARTIFACT.matcher(metadata.path("dbt_schema_version").asText());
        if (!artifact.find()) {
            throw notAManifest("it has no metadata.dbt_schema_version");
        }
        if (!artifact.group(1).equals("manifest")) {
            throw notAManifest("it is dbt's " + artifact.group(1) + " file");
        }
        if (!hasNodes) {
            throw notAManifest("it has no nodes");
        }
        JsonNode adapter = metadata.path("adapter_type");
        if (adapter.isTextual() && !adapter.asText().strip().equalsIgnoreCase("snowflake")) {
            throw new ImportFailure(file + " was made for " + adapter + ". Run dbt parse with a Snowflake target");
        }
    }

    private void readResources() throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            return;
        }
        for (String id = parser.nextFieldName(); id != null; id = parser.nextFieldName()) {
            boolean object = parser.nextToken() == JsonToken.START_OBJECT;
            if (object && !id.startsWith("test.")) {
                resources.put(id, Resource.of(id, readFields(Resource.FIELDS)));
            } else if (object && withTests) {
                tests.add(new DataTest(id, readFields(DataTest.FIELDS)));
            } else {
                parser.skipChildren();
            }
        }
    }

    private void readMacros() throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            return;
        }
        for (String id = parser.nextFieldName(); id != null; id = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_OBJECT
                    && TestMacros.ID.matcher(id).matches()) {
                macros.put(
                        id,
                        readFields(Set.of("depends_on"))
                                .at("/depends_on/macros")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList());
            } else {
                parser.skipChildren();
            }
        }
    }

    private JsonNode readFields(Set<String> wanted) throws IOException {
        ObjectNode fields = JSON.createObjectNode();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            if (wanted.contains(field)) {
                fields.set(field, JSON.readTree(parser));
            } else {
                parser.skipChildren();
            }
        }
        return fields;
    }

    private ImportFailure notAManifest(String cause) {
        return new ImportFailure(file + " is not a dbt manifest: " + cause + ". " + WHERE);
    }
}
