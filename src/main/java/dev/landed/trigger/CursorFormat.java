package dev.landed.trigger;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.json.DataJson;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How versions and a cursor's entries are written in the store. Every later release must read this format. */
public final class CursorFormat {
    private CursorFormat() {}

    /** A commit token, or {@code created_on/data_timestamp}. */
    public static String write(Version version) {
        return version instanceof Version.Refresh refresh
                ? refresh.createdOn() + "/" + refresh.dataTimestamp()
                : version.generation().toString();
    }

    public static Version readVersion(String text) {
        int slash = text.indexOf('/');
        return slash < 0
                ? new Version.Commit(new BigInteger(text))
                : new Version.Refresh(
                        Instant.parse(text.substring(0, slash)), Instant.parse(text.substring(slash + 1)));
    }

    /** An object with one member per table, which is empty while the table is awaited. */
    public static String write(Map<TableName, CursorEntry> entries) {
        ObjectNode all = DataJson.MAPPER.createObjectNode();
        new TreeMap<>(entries).forEach((table, entry) -> {
            ObjectNode node = all.putObject(table.toString());
            if (entry instanceof CursorEntry.At at) {
                node.put("version", write(at.table().version()))
                        .put("rows", at.table().rows())
                        .put("bytes", at.table().bytes())
                        .put("highest", Version.digits(at.highest()));
                if (at.evidence() != null) {
                    write(at.evidence(), node.putObject("evidence"));
                }
            }
        });
        return all.toString();
    }

    static Map<TableName, CursorEntry> read(JsonNode all) {
        if (!all.isObject()) {
            throw new IllegalArgumentException("A cursor is a JSON object");
        }
        Map<TableName, CursorEntry> entries = new HashMap<>();
        all.forEachEntry((table, node) ->
                entries.put(TableName.parse(table), node.isEmpty() ? new CursorEntry.Awaited() : readEntry(node)));
        return entries;
    }

    /** Tables as a read showed them, in the form of a cursor that has just met them. */
    public static String writeTables(Map<TableName, TableState.Filled> tables) {
        return write(tables.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, table -> CursorEntry.At.of(table.getValue()))));
    }

    public static Map<TableName, TableState.Filled> readTables(JsonNode all) {
        return read(all).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> ((CursorEntry.At) entry.getValue()).table()));
    }

    private static void write(HistoryEvidence evidence, ObjectNode node) {
        node.put("checked_through", evidence.checkedThrough().toString())
                .put("newest_row", evidence.newestRow().toString())
                .put("empty_rounds", evidence.emptyRounds())
                .put("wrote", evidence.wrote())
                .put("doubt", evidence.doubt());
    }

    private static CursorEntry readEntry(JsonNode node) {
        return new CursorEntry.At(
                new TableState.Filled(
                        readVersion(node.get("version").asText()), count(node.get("rows")), count(node.get("bytes"))),
                new BigInteger(node.get("highest").asText()),
                node.has("evidence") ? readEvidence(node.get("evidence")) : null);
    }

    private static HistoryEvidence readEvidence(JsonNode node) {
        return new HistoryEvidence(
                Instant.parse(node.get("checked_through").asText()),
                Instant.parse(node.get("newest_row").asText()),
                node.get("empty_rounds").asInt(),
                node.get("wrote").asBoolean(),
                node.get("doubt").textValue());
    }

    public static @Nullable Long count(JsonNode node) {
        return node.isNull() ? null : node.asLong();
    }
}
