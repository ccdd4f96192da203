package dev.landed.delivery.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.doctor.Diagnosis;
import dev.landed.doctor.Doctor;
import dev.landed.doctor.TestAlerts;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.GroupData;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.FakeSlack;
import dev.landed.testing.InAWorld;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slack, PagerDuty and {@code http}, from their keys to their requests. */
class AlertDestinationsTest extends InAWorld {
    private static final String TRIGGER = "triggers: {t: {tables: [db.s.z, db.s.a], labels: {team: '\"a\" <b>'}}}\n";
    private static final String SECRET_PATH = "/services/T0/B0/s3cr3t";

    private final Receiver receiver = Receiver.start();

    @BeforeEach
    void createTables() {
        filled("db.s.z");
        filled("db.s.a");
    }

    @AfterEach
    void stopReceiver() {
        receiver.close();
    }

    @Test
    void httpFillsItsBodyAsTextAndTakesTheStatusesThatItIsTold() {
        receiver.answer(Reply.status(409));
        world.configure(TRIGGER + """
                subscribers:
                  s:
                    http:
                      url: %s
                      method: put
                      headers: {Authorization: Bearer x}
                      accept-status: [409]
                      body: {table: "{{ table }}", team: "{{ labels.team }}", n: 3}
                """.formatted(receiver.url())).read();

        assertThat(receiver.requests()).singleElement().satisfies(request -> {
            assertThat(request.method()).isEqualTo("PUT");
            assertThat(request.header("content-type")).isEqualTo("application/json");
            assertThat(request.header("authorization")).isEqualTo("Bearer x");
            assertThat(request.body()).isEqualTo("{\"table\":\"DB.S.Z\",\"team\":\"\\\"a\\\" <b>\",\"n\":3}");
        });
        assertThat(world.why("t").events().get(0).deliveries())
                .singleElement()
                .matches(delivery -> delivery.status() == Delivery.Status.DELIVERED);
    }

    @Test
    void httpPutsAnyEventIntoWords() {
        snowflake.table("db.s.a").suspend();
        world.configure(TRIGGER + "subscribers: {s: {events: [landed, alerts], http: {url: '" + receiver.url()
                + "', body: {text: '{{ message }}'}}}}");

        assertThat(receiver.requests())
                .extracting(request ->
                        request.json().get("text").asText().lines().findFirst().orElseThrow())
                .containsExactlyInAnyOrder("t has landed", "DB.S.A is suspended");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http: {url: 'http://127.0.0.1:1', body: '{{ key }}'}                       | which only a job has
            http: {url: 'http://127.0.0.1:1', body: '{{ table }}'}, events: [alerts]   | which only landed events have
            http: {url: 'http://127.0.0.1:1', body: '{{ labels.x }}'}                  | trigger t has no such label
            http: {url: 'http://127.0.0.1:1', method: GET}                             | must be POST, PUT or PATCH
            slack: {url: hooks/s3cr3t}                                                 | must start with https://
            pagerduty: {url: 'http://127.0.0.1:1', routing-key: s3cr3t}                | must be 32 letters and digits
            pagerduty: {url: 'http://127.0.0.1:1', routing-key: s3cr3t}, events: runs  | takes only events: [alerts]
            """)
    void whatCannotBeSentIsRefusedWithoutItsSecret(String keys, String message) {
        assertThatThrownBy(() -> world.configure(TRIGGER + "subscribers: {s: {" + keys + "}}"))
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cr3t");
    }

    @Test
    void slackGetsOneMessageASecondAndLongTextIsCutBetweenEntities() {
        try (FakeSlack slack = new FakeSlack(world.clock)) {
            world.configure(
                    "triggers: {a: {tables: db.s.a}, z: {tables: db.s.z}}\nsubscribers: {s: {events: landed, slack: {url: '"
                            + slack.receiver.url() + "'}}}");
            assertThat(slack.messages()).hasSize(1);
            world.jump(Duration.ofMillis(999));
            assertThat(slack.messages()).hasSize(1);
            world.jump(Duration.ofMillis(1));
            assertThat(slack.messages()).hasSize(2);

            Destination destination = world.config().subscribers().get(0).destination();
            try (Transport transport =
                    destination.open(new Connections(Map.of(), OutputStream.nullOutputStream(), world.clock))) {
                for (int shift = 0; shift < 5; shift++) {
                    world.clock.advance(Duration.ofSeconds(1));
                    GroupData huge =
                            GroupData.brief("s", "k", World.START, "x".repeat(shift) + "&".repeat(4_000), null);
                    assertThat(transport
                                    .send(new CloudEvents("acme").group(Event.GROUP_OPENED, huge, 1, World.START))
                                    .join())
                            .isInstanceOf(Outcome.Delivered.class);
                }
            }
            assertThat(slack.refusals()).isEmpty();
        }
    }

    @Test
    void anArchivedChannelIsAFaultThatNamesNoSecretAndLosesNoAlert() {
        snowflake.table("db.s.a").suspend();
        receiver.answer(Reply.status(410).text("channel_is_archived"));
        world.configure(TRIGGER + "subscribers: {s: {slack: {url: '" + receiver.url() + SECRET_PATH + "'}}}")
                .read();

        assertThat(world.status().toString())
                .contains("HTTP 410: channel_is_archived")
                .doesNotContain("s3cr3t");
        assertThat(world.config().toString()).doesNotContain("s3cr3t");

        int refused = receiver.requests().size();
        receiver.answer(Reply.OK);
        world.read().read();
        assertThat(receiver.requests()).hasSize(refused + 1);
        assertThat(world.status().faults()).isEmpty();
    }

    @Test
    void aPageWaitsForTheRightRoutingKey() {
        snowflake.table("db.s.a").suspend();
        try (FakePagerDuty pagerDuty = new FakePagerDuty()) {
            String right = TRIGGER + "subscribers: {s: {" + pagerDuty.yaml() + "}}";
            String wrongKey = "f".repeat(32);
            world.configure(right.replace(FakePagerDuty.ROUTING_KEY, wrongKey)).read();
            assertThat(pagerDuty.pages()).isEmpty();
            assertThat(world.status().toString())
                    .contains("refused the routing-key")
                    .doesNotContain(wrongKey);

            world.configure(right).read();

            assertThat(pagerDuty.pages()).singleElement().matches(FakePagerDuty.Page::open);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'payload.summary' is missing or blank | Unsendable
            Length of 'routing_key' is incorrect  | Failed
            """)
    void pagerDutysRefusalOfAnEventParksItUnlessItNamesTheKey(String error, String outcome) {
        receiver.answer(Reply.status(400).text("{\"status\":\"invalid event\",\"errors\":[\"" + error + "\"]}"));
        world.configure(TRIGGER
                + "subscribers: {s: {pagerduty: {url: '%s', routing-key: %s}}}"
                        .formatted(receiver.url(), FakePagerDuty.ROUTING_KEY));
        Destination destination = world.config().subscribers().get(0).destination();
        Event page = new CloudEvents("acme")
                .group(Event.GROUP_OPENED, GroupData.brief("s", "k", World.START, "x", null), 1, World.START);

        try (Transport transport =
                destination.open(new Connections(Map.of(), OutputStream.nullOutputStream(), world.clock))) {
            assertThat(transport.send(page).join().getClass().getSimpleName()).isEqualTo(outcome);
        }
    }

    @Test
    void doctorPagesNobodyUnlessItIsAsked(@TempDir Path folder) throws IOException, InvalidConfig {
        try (FakeSlack slack = new FakeSlack(InstantSource.system());
                FakePagerDuty pagerDuty = new FakePagerDuty()) {
            String yaml = TRIGGER + """
                    snowflake: {account: acme, user: LANDED, token: x, url: '%s'}
                    subscribers: {chat: {slack: {url: '%s'}}, pager: {%s}}
                    """.formatted(snowflake.url(), slack.receiver.url(), pagerDuty.yaml());
            ConfigFile file = ConfigFile.open(Files.writeString(folder.resolve("landed.yaml"), yaml), Map.of());

            Diagnosis diagnosis = Doctor.examine(file, world.clock, notice -> {});
            assertThat(slack.receiver.requests()).isEmpty();
            assertThat(pagerDuty.receiver.requests()).isEmpty();

            assertThat(TestAlerts.addedTo(diagnosis, file.config(), world.clock).healthy())
                    .isTrue();
            assertThat(slack.messages()).hasSize(2);
            assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());
            assertThat(file.config().toString()).doesNotContain(FakePagerDuty.ROUTING_KEY);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "no_active_hooks, switched off for the app",
        "no_service, removed or disabled",
        "no_service_id, copied whole",
        "no_team, copied whole",
        "invalid_token, revoked or wrong",
        "team_disabled, no longer active",
        "channel_not_found, channel is gone",
        "user_not_found, posts to is gone",
        "channel_is_archived, Unarchive",
        "action_prohibited, administrator",
        "posting_to_general_channel_denied, may not post in that channel"
    })
    void aBrokenWebhookIsExplainedAndItsAlertWaits(String word, String cause) {
        snowflake.table("db.s.a").suspend();
        try (FakeSlack slack = new FakeSlack(world.clock)) {
            slack.breakWith(word);
            world.configure(TRIGGER + "subscribers: {s: {slack: {url: '" + slack.receiver.url() + "'}}}")
                    .read();
            assertThat(world.status().toString()).contains(word, cause);

            slack.repair();
            world.read().read();

            assertThat(slack.messages()).singleElement().asString().contains("DB.S.A");
        }
    }
}
