package dev.landed.replay;

import static com.fasterxml.jackson.annotation.JsonCreator.Mode.DELEGATING;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.landed.base.text.Phrases;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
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
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A {@link History} as JSON, compressed if its name ends in {@code .gz}. Both ways, it goes one table at a time. */
public final class HistoryFile {
    private static final int FORMAT = 1;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    /** Also as SQL and Python print a time, for a history that was made or edited by a script. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private HistoryFile() {}

    private record Saved(
            Format format,
            Time from,
            Time until,
            Time oldestRead,
            List<String> covers,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> leftOut,
            Map<String, Table> tables) {

        History history() {
            require(from.instant().isBefore(until.instant()), "An until later than from");
            Map<TableName, TableHistory> byName = new HashMap<>();
            tables.forEach((name, table) -> require(
                    byName.put(TableName.parse(name), table.history()) == null, "Only one entry for each table"));
            return new History(
                    from.instant(),
                    until.instant(),
                    oldestRead.instant(),
                    covers.stream().map(TablePattern::parse).toList(),
                    byName,
                    leftOut.stream().map(TableName::parse).collect(toSet()));
        }
    }

    /** Checked as soon as it is read, since another format may have other fields. */
    private record Format(double number) {
        @JsonCreator(mode = DELEGATING)
        Format {
            require(number == FORMAT, "Format " + FORMAT + ", which is all that this version reads,");
        }
    }

    /** Compressed as soon as it is read, so that only one table's refreshes are objects at a time. */
    private record Table(TableHistory history) {
        @JsonCreator
        static Table of(
                @JsonProperty(value = "created_on", required = true) @JsonSetter(nulls = Nulls.SET) @Nullable
                        Time createdOn,
                @JsonProperty("refreshes") List<Refresh> refreshes) {
            return new Table(new TableHistory(
                    createdOn == null ? null : createdOn.instant(),
                    refreshes.stream().map(Refresh::past).toList()));
        }
    }

    private record Refresh(PastRefresh past) {
        @JsonCreator(mode = DELEGATING)
        static Refresh of(JsonNode parts) {
            require(
                    parts.size() == 3 && parts.path(2).isBoolean(),
                    "A refresh as [data timestamp, end time, true or false]");
            return new Refresh(new PastRefresh(
                    Time.of(parts.get(0).asText()).instant(),
                    Time.of(parts.get(1).asText()).instant(),
                    parts.get(2).asBoolean()));
        }
    }

    private record Time(Instant instant) {
        @JsonCreator(mode = DELEGATING)
        static Time of(String text) {
            try {
                Instant time =
                        OffsetDateTime.parse(text.replace(' ', 'T'), TIME).toInstant();
                require(time.isAfter(Instant.EPOCH) && time.isBefore(LATEST), "A year from 1970 to 9998");
                return new Time(time);
            } catch (DateTimeParseException e) {
                throw new IllegalArgumentException("'" + text + "' is not a time such as 2026-05-07T10:00:00Z", e);
            }
        }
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
                require(parser.nextToken() == JsonToken.START_OBJECT, "An object");
                Saved saved = JSON.readValue(parser, Saved.class);
                require(parser.nextToken() == null, "The end of the file");
                return saved.history();
            } catch (IllegalArgumentException e) {
                throw JsonMappingException.from(parser, e.getMessage(), e);
            }
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            String cause = Phrases.sentence(Phrases.oneLine(explain(e), 200));
            throw new IOException(file + line + ": This is not a saved history. " + cause + advice, e);
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException ? "does not exist" : "cannot be read (" + e + ")";
            throw new IOException("The history " + file + " " + cause + "." + advice, e);
        }
    }

    /** Jackson's own messages name Java classes and settings. */
    private static String explain(Throwable failure) {
        if (failure instanceof MismatchedInputException mismatch) {
            return mismatch.getPath().stream()
                    .map(step -> Objects.toString(step.getFieldName(), Integer.toString(step.getIndex())))
                    .collect(joining(".", "A field ", " was expected, with a value of the right type"));
        }
        if (failure instanceof JsonMappingException && failure.getCause() != null) {
            return explain(failure.getCause());
        }
        return failure instanceof JsonProcessingException
                ? "Its JSON is cut short, is malformed, or has a field twice"
                : String.valueOf(failure.getMessage());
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
