package dev.landed.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.json.DataJson;
import dev.landed.problem.ProblemOutcome;
import java.io.IOException;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A CloudEvent, with the attributes that storing and routing need beside its text.
 *
 * @param body structured JSON. It is written once, so that every attempt on every transport sends the same bytes
 */
public record Event(String id, String type, String subject, long sequence, Instant time, String body) {
    public static final String LANDED = "refresh.landed.v1";
    public static final String UNHEALTHY = "table.unhealthy.v1";
    public static final String RECOVERED = "table.recovered.v1";
    public static final String RUN_SUCCEEDED = "run.succeeded.v1";
    public static final String RUN_FAILED = "run.failed.v1";
    public static final String ALERT_OPENED = "trigger.unhealthy.v1";
    public static final String ALERT_CLOSED = "trigger.recovered.v1";
    public static final String DAEMON_OPENED = "daemon.unhealthy.v1";
    public static final String DAEMON_CLOSED = "daemon.recovered.v1";
    public static final String GROUP_OPENED = "group.unhealthy.v1";
    public static final String GROUP_CLOSED = "group.recovered.v1";
    public static final String CONTENT_TYPE = "application/cloudevents+json";

    public boolean landed() {
        return type.equals(LANDED);
    }

    public boolean endsARun() {
        return type.equals(RUN_SUCCEEDED) || type.equals(RUN_FAILED);
    }

    /** How an alert or a group ended, if an event of this type closes one. Before format 3, none said how. */
    public static @Nullable ProblemOutcome outcome(String type, @Nullable ProblemOutcome given) {
        return Set.of(RECOVERED, ALERT_CLOSED, DAEMON_CLOSED, GROUP_CLOSED).contains(type)
                ? requireNonNullElse(given, ProblemOutcome.RECOVERED)
                : null;
    }

    public EventData data() {
        return switch (type) {
            case LANDED -> landedData();
            case RUN_SUCCEEDED, RUN_FAILED -> EventJson.readData(this, RunData.class);
            case ALERT_OPENED, ALERT_CLOSED -> EventJson.readData(this, AlertData.class);
            case DAEMON_OPENED, DAEMON_CLOSED -> EventJson.readData(this, DaemonData.class);
            case GROUP_OPENED, GROUP_CLOSED -> EventJson.readData(this, GroupData.class);
            default -> EventJson.readData(this, HealthData.class);
        };
    }

    /** The data of an event that is known to be {@linkplain #landed landed}. */
    public LandedData landedData() {
        return EventJson.readData(this, LandedData.class);
    }

    public byte[] bytes() {
        return body.getBytes(UTF_8);
    }

    public JsonNode json() {
        try {
            return DataJson.MAPPER.readTree(body);
        } catch (IOException e) {
            throw new IllegalStateException("Stored event " + id + " is not JSON", e);
        }
    }
}
