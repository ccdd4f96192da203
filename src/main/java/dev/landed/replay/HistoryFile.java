package dev.landed.replay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.base.text.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A {@link History} as JSON, compressed if its name ends in {@code .gz}. Both ways, it goes one table at a time. */
public final class HistoryFile {
    private static final int FORMAT = 1;
    /** Jackson ends some messages with settings that only a programmer could change. */
    private static final String PARSER_ADVICE = "(?s): (enable|maybe) .*";

    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    /** Also as SQL and Python print a time, for a history that was made or edited by a script. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final JsonParser parser;

    private interface Part {
        void read() throws IOException;
    }

    private HistoryFile(JsonParser parser) {
        this.parser = parser;
    }

    /** Writes to a stream and closes it. {@code name} decides only whether it is compressed. */
    public static void write(History history, Path name, OutputStream file) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(compressed(name) ? new GZIPOutputStream(file) : file)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("from", history.from.toString());
            json.writeStringField("until", history.until.toString());
            json.writeStringField("oldest_read", history.oldestRead.toString());
            writeNames(json, "covers", history.covers);
            writeNames(json, "left_out", history.leftOut);
            json.writeObjectFieldStart("tables");
            for (Map.Entry<TableName, TableHistory> table : new TreeMap<>(history.tables).entrySet()) {
                json.writeObjectFieldStart(table.getKey().toString());
                json.writeStringField(
                        "created_on", Objects.toString(table.getValue().createdOn(), null));
                json.writeArrayFieldStart("refreshes");
                for (PastRefresh refresh : table.getValue().unpack()) {
                    // Raw, to give each its own line. Times need no escaping.
                    json.writeRawValue("\n[\"" + refresh.dataTimestamp() + "\",\"" + refresh.landedAt() + "\","
                            + refresh.wrote() + "]");
                }
                json.writeEndArray();
                json.writeEndObject();
            }
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    /** Throws an exception whose message names the file, the line and what is wrong there. */
    public static History read(Path file) throws IOException {
        String advice = " Make the file with landed replay --save.";
        try (InputStream bytes = Files.newInputStream(file);
                JsonParser parser = JSON.createParser(compressed(file) ? new GZIPInputStream(bytes) : bytes)) {
            try {
                return new HistoryFile(parser).history();
            } catch (IllegalArgumentException e) {
                throw new JsonParseException(parser, e.getMessage(), parser.currentTokenLocation(), e);
            }
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            String cause = e instanceof JsonEOFException
                    ? "It is cut short"
                    : Phrases.oneLine(e.getOriginalMessage().replaceFirst(PARSER_ADVICE, ""), 200);
            throw new IOException(
                    file + line + ": This is not a saved history. " + Phrases.sentence(cause) + advice, e);
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException ? "does not exist" : "cannot be read (" + e + ")";
            throw new IOException("The history " + file + " " + cause + "." + advice, e);
        }
    }

    private History history() throws IOException {
        Map<String, Instant> times = new HashMap<>();
        List<TablePattern> covers = new ArrayList<>();
        Set<TableName> leftOut = new HashSet<>();
        Map<TableName, TableHistory> tables = new HashMap<>();
        parser.nextToken();
        Set<String> fields = object(() -> {
            switch (parser.currentName()) {
                case "format" ->
                    require(
                            parser.getValueAsDouble() == FORMAT,
                            "Format " + FORMAT + ", which is all that this version reads,");
                case "from", "until", "oldest_read" -> times.put(parser.currentName(), time());
                case "covers" -> array(() -> covers.add(TablePattern.parse(text())));
                case "left_out" -> array(() -> leftOut.add(TableName.parse(text())));
                case "tables" ->
                    object(() -> require(
                            tables.put(TableName.parse(parser.currentName()), table()) == null,
                            "Only one entry for each table"));
                default -> parser.skipChildren();
            }
        });
        requireAll(fields, "format", "from", "until", "oldest_read", "covers", "tables");
        require(parser.nextToken() == null, "The end of the file");
        Instant from = requireNonNull(times.get("from"));
        Instant until = requireNonNull(times.get("until"));
        require(from.isBefore(until), "An until later than from");
        return new History(from, until, requireNonNull(times.get("oldest_read")), covers, tables, leftOut);
    }

    private TableHistory table() throws IOException {
        List<@Nullable Instant> createdOn = new ArrayList<>();
        List<PastRefresh> refreshes = new ArrayList<>();
        Set<String> fields = object(() -> {
            switch (parser.currentName()) {
                case "created_on" -> createdOn.add(parser.hasToken(JsonToken.VALUE_NULL) ? null : time());
                case "refreshes" -> array(() -> refreshes.add(refresh()));
                default -> parser.skipChildren();
            }
        });
        requireAll(fields, "created_on", "refreshes");
        return new TableHistory(createdOn.get(0), refreshes);
    }

    private PastRefresh refresh() throws IOException {
        String form = "A refresh as [data timestamp, end time, true or false]";
        require(parser.isExpectedStartArrayToken(), form);
        parser.nextToken();
        Instant dataTimestamp = time();
        parser.nextToken();
        Instant landedAt = time();
        Boolean wrote = parser.nextBooleanValue();
        require(wrote != null && parser.nextToken() == JsonToken.END_ARRAY, form);
        return new PastRefresh(dataTimestamp, landedAt, requireNonNull(wrote));
    }

    /** Reads each field's value, and returns the fields' names. */
    private Set<String> object(Part value) throws IOException {
        require(parser.isExpectedStartObjectToken(), "An object");
        Set<String> names = new HashSet<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            names.add(parser.currentName());
            parser.nextToken();
            value.read();
        }
        return names;
    }

    private void array(Part item) throws IOException {
        require(parser.isExpectedStartArrayToken(), "An array");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            item.read();
        }
    }

    private String text() throws IOException {
        require(parser.hasToken(JsonToken.VALUE_STRING), "A string");
        return parser.getText();
    }

    private Instant time() throws IOException {
        String text = text();
        try {
            Instant time = OffsetDateTime.parse(text.replace(' ', 'T'), TIME).toInstant();
            require(time.isAfter(Instant.EPOCH) && time.isBefore(LATEST), "A year from 1970 to 9998");
            return time;
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("'" + text + "' is not a time such as 2026-05-07T10:00:00Z", e);
        }
    }

    private static void requireAll(Set<String> fields, String... names) {
        for (String name : names) {
            require(fields.contains(name), "A field " + name);
        }
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new IllegalArgumentException(what + " was expected");
        }
    }

    private static void writeNames(JsonGenerator json, String field, Collection<?> names) throws IOException {
        String[] sorted = names.stream().map(Object::toString).sorted().toArray(String[]::new);
        json.writeFieldName(field);
        json.writeArray(sorted, 0, sorted.length);
    }

    private static boolean compressed(Path file) {
        return file.toString().endsWith(".gz");
    }
}
