package dev.landed.alert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.event.Events;
import dev.landed.testing.EventSchema;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.FakeSlack;
import dev.landed.testing.InAWorld;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A world with Slack, PagerDuty and a console that follows alerts. */
public abstract class OnCall extends InAWorld {
    protected static final Duration MINUTE = Duration.ofMinutes(1);

    protected FakeSlack slack;
    protected FakePagerDuty pagerDuty;

    @BeforeEach
    void startServices() {
        slack = new FakeSlack(world.clock);
        pagerDuty = new FakePagerDuty();
    }

    @AfterEach
    void everythingSentWasWellFormed() {
        slack.close();
        pagerDuty.close();
        assertThat(slack.refusals()).isEmpty();
        assertThat(pagerDuty.refusals()).isEmpty();
        world.store().read(tx -> new Events(tx).latest(Long.MAX_VALUE, 100)).forEach(stored -> {
            try {
                EventSchema.assertValid(
                        new ObjectMapper().readTree(stored.event().body()));
            } catch (JsonProcessingException e) {
                throw new AssertionError(e);
            }
        });
    }

    protected void watch(String yaml, String... furtherSubscribers) {
        world.configure(yaml
                + """

                http: {public-url: 'https://landed.example.com/ops/', tokens: {oncall: {secret: a-secret-that-is-long-enough}}}
                subscribers:
                  console: {stdout: {}, events: [landed, alerts]}
                  chat: {slack: {url: '%s'}}
                  pager: {%s}
                """.formatted(slack.receiver.url(), pagerDuty.yaml())
                + Stream.of(furtherSubscribers).map(one -> "  " + one + "\n").collect(joining()));
    }

    protected void pass(int minutes) {
        world.run(MINUTE.multipliedBy(minutes), Duration.ofSeconds(30));
    }

    /** The events of the alerts of subjects and of the daemon. */
    protected List<JsonNode> alerts() {
        return world.events().stream()
                .filter(event -> event.get("type").asText().matches("(trigger|daemon)\\..*"))
                .toList();
    }

    /** Each as in {@code unhealthy held}, and a closing one with its outcome, as in {@code paused held}. */
    protected List<String> told() {
        return alerts().stream()
                .map(event -> event.at("/data/outcome").asText("unhealthy") + " "
                        + event.at("/data/problem").asText())
                .toList();
    }

    long graphReads() {
        return snowflake.journal().statements().stream()
                .filter(statement -> statement.sql().contains("INPUTS"))
                .count();
    }
}
