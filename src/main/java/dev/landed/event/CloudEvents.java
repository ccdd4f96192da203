package dev.landed.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.table.TableName;
import dev.landed.table.Version;
import dev.landed.text.Words;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Reason;
import dev.landed.trigger.RunKey;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TableChange;
import dev.landed.trigger.Trigger;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes one account's events as CloudEvents 1.0 in structured JSON. */
public final class CloudEvents {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int SEQUENCE_DIGITS = 20;
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .appendLiteral('Z')
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final String sourcePrefix;

    public CloudEvents(String account) {
        sourcePrefix = "landed://" + percentEncoded(account) + "/";
    }

    public Event landed(Subject subject, Decision.Fire fire, Instant now) {
        Trigger trigger = subject.trigger();
        long sequence = fire.next().sequence();
        Map<TableName, Version> versions =
                fire.tables().stream().collect(toMap(TableChange::name, TableChange::version));
        String id = RunKey.of(trigger.name(), versions, fire.reason(), sequence);

        ObjectNode data = JSON.createObjectNode()
                .put("trigger", trigger.name())
                .put("run_key", id)
                .put("reason", Words.of(fire.reason()));
        new TreeMap<>(trigger.labels()).forEach(data.putObject("labels")::put);
        ArrayNode tables = data.putArray("tables");
        fire.tables().forEach(table -> describe(table, tables.addObject()));
        return envelope(id, Event.LANDED, subject.name(), sequence, now, data);
    }

    /** A new event with the versions of a landed one. */
    public Event rerun(Event original, long sequence, Instant now) {
        ObjectNode data = data(original);
        String id = RunKey.of(data.get("trigger").asText(), versions(data), Reason.RERUN, sequence);
        data.put("run_key", id).put("reason", Words.of(Reason.RERUN)).put("rerun_of", original.id());
        return envelope(id, Event.LANDED, original.subject(), sequence, now, data);
    }

    /** The start or the end of an incident. {@code type} is {@link Event#UNHEALTHY} or {@link Event#RECOVERED}. */
    public Event health(
            String type,
            Incident incident,
            @Nullable Instant dataTimestamp,
            List<String> triggers,
            long sequence,
            Instant now) {
        ObjectNode data = JSON.createObjectNode()
                .put("table", incident.table().map(TableName::toString).orElse(null))
                .put("problem", Words.of(incident.problem()))
                .put("since", text(incident.since()))
                .put("data_timestamp", text(dataTimestamp));
        triggers.forEach(data.putArray("triggers")::add);
        data.put("detail", incident.detail());
        String id = RunKey.ofHealth(type, incident.subject(), incident.problem(), incident.since(), sequence);
        return envelope(id, type, incident.subject(), sequence, now, data);
    }

    /** The {@code data} of a stored event. */
    public static ObjectNode data(Event event) {
        try {
            return (ObjectNode) JSON.readTree(event.body()).get("data");
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Stored event " + event.id() + " is not JSON", e);
        }
    }

    private Event envelope(String id, String type, String subject, long sequence, Instant now, ObjectNode data) {
        Instant time = now.truncatedTo(ChronoUnit.MILLIS);
        String digits = Long.toString(sequence);
        ObjectNode event = JSON.createObjectNode()
                .put("specversion", "1.0")
                .put("id", id)
                .put("source", sourcePrefix + percentEncoded(subject))
                .put("type", type)
                .put("subject", subject)
                .put("time", text(time))
                // The sequence extension is ordered as text.
                .put("sequence", "0".repeat(SEQUENCE_DIGITS - digits.length()) + digits)
                .put("datacontenttype", "application/json");
        event.set("data", data);
        return new Event(id, type, subject, sequence, time, event.toString());
    }

    private static void describe(TableChange table, ObjectNode node) {
        node.put("name", table.name().toString());
        if (table.version() instanceof Version.Refresh refresh) {
            node.put("created_on", text(refresh.createdOn())).put("data_timestamp", text(refresh.dataTimestamp()));
        } else if (table.version() instanceof Version.Commit commit) {
            // A string, because 19 digits do not survive a JSON parser that reads numbers as doubles.
            node.put("commit_token", commit.token().toString())
                    .putNull("created_on")
                    .putNull("data_timestamp");
        }
        node.put("previous_data_timestamp", text(table.previousDataTimestamp()))
                .put("advanced", table.advanced())
                .put("replaced", table.replaced())
                .put("changed", table.changed())
                .put("rows", table.rows());
    }

    private static Map<TableName, Version> versions(JsonNode data) {
        Map<TableName, Version> versions = new HashMap<>();
        for (JsonNode table : data.get("tables")) {
            versions.put(
                    TableName.parse(table.get("name").asText()),
                    table.has("commit_token")
                            ? new Version.Commit(
                                    new BigInteger(table.get("commit_token").asText()))
                            : new Version.Refresh(
                                    Instant.parse(table.get("created_on").asText()),
                                    Instant.parse(table.get("data_timestamp").asText())));
        }
        return versions;
    }

    private static @Nullable String text(@Nullable Instant instant) {
        return instant == null ? null : TIME.format(instant);
    }

    private static String percentEncoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
