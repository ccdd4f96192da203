package dev.landed.job.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.config.Given;
import dev.landed.event.Event;
import dev.landed.event.LastSuccess;
import dev.landed.event.template.TemplateValues;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.Orchestrator;
import java.time.Instant;
import java.time.InstantSource;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Jobs and attempts for tests that call a launcher directly. */
final class Attempts {
    /** With the characters that a shell, JSON or Kubernetes might take for syntax. */
    static final String SUBJECT = "churn/DB.S.\"$(HOME) 'été' $$\"";

    private Attempts() {}

    /** A job with these keys besides its triggers. */
    static Job job(String keys) {
        return Given.config("""
                snowflake: {account: acme, user: LANDED, token: t}
                triggers: {churn: {tables: [db.s.t], cutoff: '00:00'}}
                jobs: {retrain: {triggers: [churn], %s}}
                """.formatted(keys)).jobs().get(0);
    }

    static Launcher launcher(String keys, InstantSource clock) {
        return ((Orchestrator) job(keys).kind()).launcher(clock);
    }

    static NewAttempt attempt() {
        return attempt("{}");
    }

    /** The first attempt for a new event. */
    static NewAttempt attempt(String parameters) {
        return attempt(parameters, "{}", null);
    }

    /** With further fields in the event's data. */
    static NewAttempt attempt(String parameters, String data, LastSuccess last) {
        String id = "r-" + UUID.randomUUID().toString().replace("-", "");
        ObjectNode body = JsonApi.object().put("id", id).put("subject", SUBJECT);
        body.putObject("data").put("trigger", "churn").put("reason", "advanced").setAll((ObjectNode) json(data));
        Event event = new Event(id, Event.LANDED, SUBJECT, 1, Instant.EPOCH, body.toString());
        String key = id + "-9f86d0-1";
        return new NewAttempt(
                "retrain",
                key,
                1,
                false,
                event,
                (ObjectNode) json(parameters),
                new TemplateValues(event, null, key, last));
    }

    /** The same attempt, sent again after an edit. */
    static NewAttempt withParameters(NewAttempt attempt, String parameters) {
        return new NewAttempt(
                attempt.job(),
                attempt.key(),
                attempt.number(),
                true,
                attempt.event(),
                (ObjectNode) json(parameters),
                attempt.values());
    }

    /** JSON written as YAML, which needs fewer quotes. */
    @SuppressWarnings("AnnotateFormatMethod") // With no values, the text is no format.
    static JsonNode json(String yaml, Object... values) {
        Object read = new org.yaml.snakeyaml.Yaml().load(values.length == 0 ? yaml : yaml.formatted(values));
        return new ObjectMapper().valueToTree(read);
    }

    /** The message of the failure, which must be of this kind. */
    static org.assertj.core.api.AbstractStringAssert<?> failure(LaunchFailure.Kind kind, ThrowingCallable call) {
        LaunchFailure failure = catchThrowableOfType(LaunchFailure.class, call);
        assertThat(failure).as("a failure").isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return assertThat(failure.getMessage());
    }
}
