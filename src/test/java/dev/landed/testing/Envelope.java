package dev.landed.testing;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** An event as a consumer sees it, read without any of the daemon's code. */
public record Envelope(String id, String subject, long sequence, List<TableVersion> tables, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public record TableVersion(String name, Instant createdOn, Instant dataTimestamp) {}

    public static Envelope parse(String body) {
        JsonNode event = read(body);
        List<TableVersion> tables = new ArrayList<>();
        for (JsonNode table : event.at("/data/tables")) {
            tables.add(new TableVersion(
                    table.required("name").asText(),
                    Instant.parse(table.required("created_on").asText()),
                    Instant.parse(table.required("data_timestamp").asText())));
        }
        return new Envelope(
                event.required("id").asText(),
                event.required("subject").asText(),
                Long.parseLong(event.required("sequence").asText()),
                tables,
                body);
    }

    public static List<Envelope> in(TopicReader topic) {
        return topic.bodies().stream().map(Envelope::parse).toList();
    }

    public static List<Envelope> at(Receiver receiver) {
        return receiver.requests().stream()
                .map(request -> parse(request.body()))
                .toList();
    }

    /** The whole lines that a {@code stdout} subscriber has printed. */
    public static List<Envelope> printedBy(DaemonProcess daemon) {
        String printed = daemon.stdout();
        return printed.substring(0, printed.lastIndexOf('\n') + 1)
                .lines()
                .map(Envelope::parse)
                .toList();
    }

    /** The events are oldest first. */
    public static Collection<Envelope> newestOfEachSubject(List<Envelope> events) {
        return events.stream()
                .collect(toMap(Envelope::subject, event -> event, (older, newer) -> newer))
                .values();
    }

    public Instant dataTimestamp() {
        return tables.get(0).dataTimestamp();
    }

    public Instant time() {
        return Instant.parse(json().required("time").asText());
    }

    public JsonNode json() {
        return read(body);
    }

    private static JsonNode read(String body) {
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
