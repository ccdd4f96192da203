package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Snowflake's reply bodies. Even an error has status 200. */
final class Replies {
    private static final int SELECT_STATEMENT = 0x1000;

    /** The driver cannot download chunks without these. The sizes are in megabytes. */
    private static final List<Map<String, Object>> DOWNLOAD_PARAMETERS = List.of(
            Map.of("name", "CLIENT_MEMORY_LIMIT", "value", 1536),
            Map.of("name", "CLIENT_RESULT_CHUNK_SIZE", "value", 160),
            Map.of("name", "CLIENT_PREFETCH_THREADS", "value", 4));

    private Replies() {}

    static void success(Exchange exchange, @Nullable JsonNode data) throws IOException {
        exchange.reply(
                200,
                JSON.createObjectNode()
                        .put("success", true)
                        .putNull("code")
                        .putNull("message")
                        .set("data", data));
    }

    static void refusal(Exchange exchange, SnowflakeError refusal) throws IOException {
        String code = String.format(Locale.ROOT, "%06d", refusal.code);
        ObjectNode reply =
                JSON.createObjectNode().put("success", false).put("code", code).put("message", refusal.getMessage());
        ObjectNode data = reply.putObject("data");
        if (refusal.sqlState != null) {
            data.put("sqlState", refusal.sqlState)
                    .put("errorCode", code)
                    .put("queryId", UUID.randomUUID().toString());
        }
        exchange.reply(200, reply);
    }

    static void stillRunning(Exchange exchange, String queryId) throws IOException {
        ObjectNode reply = JSON.createObjectNode().put("success", true).put("code", "333334");
        reply.putObject("data").put("queryId", queryId).put("getResultUrl", "/queries/" + queryId + "/result");
        exchange.reply(200, reply);
    }

    /** The chunks hold the last rows, and the reply those before them. */
    static void result(Exchange exchange, String queryId, LoginSession session, Result result, List<Chunks.Link> chunks)
            throws IOException {
        try (JsonGenerator json = exchange.stream()) {
            json.writeStartObject();
            json.writeBooleanField("success", true);
            json.writeNullField("code");
            json.writeObjectFieldStart("data");
            json.writeStringField("queryId", queryId);
            json.writeStringField("queryResultFormat", "json");
            json.writeStringField("finalRoleName", session.role());
            json.writeStringField("finalWarehouseName", session.warehouse());
            json.writeNumberField("version", 1);
            json.writeNumberField("statementTypeId", SELECT_STATEMENT);
            json.writeNumberField("total", result.rows().size());
            json.writeNumberField("returned", result.rows().size());
            json.writeObjectField(
                    "rowtype", result.columns().stream().map(Replies::describe).toList());
            json.writeFieldName("rowset");
            int elsewhere = chunks.stream().mapToInt(Chunks.Link::rowCount).sum();
            rows(json, result.rows().subList(0, result.rows().size() - elsewhere));
            if (!chunks.isEmpty()) {
                json.writeObjectField("parameters", DOWNLOAD_PARAMETERS);
                json.writeObjectField(
                        "chunks", chunks.stream().map(Replies::link).toList());
            }
            json.writeEndObject();
            json.writeEndObject();
        }
    }

    static void rows(JsonGenerator json, List<@Nullable Object[]> rows) throws IOException {
        json.writeStartArray();
        for (@Nullable Object[] row : rows) {
            json.writeStartArray();
            for (Object cell : row) {
                json.writeString(cell == null ? null : text(cell));
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    private static ObjectNode link(Chunks.Link chunk) {
        return JSON.createObjectNode()
                .put("url", chunk.url())
                .put("rowCount", chunk.rowCount())
                .put("uncompressedSize", chunk.uncompressedSize())
                .put("compressedSize", chunk.compressedSize());
    }

    private static ObjectNode describe(Column column) {
        return JSON.createObjectNode()
                .put("name", column.label())
                .put("type", column.type().name().toLowerCase(Locale.ROOT))
                .put("nullable", true)
                .put("scale", column.type() == SqlType.TIMESTAMP_LTZ || column.type() == SqlType.TIMESTAMP_NTZ ? 9 : 0)
                .put("precision", column.type() == SqlType.FIXED ? 38 : 0)
                .put("length", 1 << 24)
                .put("byteLength", 1 << 24);
    }

    private static String text(Object cell) {
        if (cell instanceof LocalDate day) {
            return Long.toString(day.toEpochDay());
        }
        if (cell instanceof LocalDateTime time) {
            return text(time.toInstant(ZoneOffset.UTC));
        }
        if (cell instanceof Instant time) {
            return BigDecimal.valueOf(time.getEpochSecond())
                    .add(BigDecimal.valueOf(time.getNano(), 9))
                    .toPlainString();
        }
        if (cell instanceof Boolean truth) {
            return truth ? "1" : "0";
        }
        return cell instanceof JsonNode json ? json.toPrettyString() : cell.toString();
    }
}
