package dev.landed.delivery.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.config.ConfigFile;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.testing.SecuredBroker;
import dev.landed.testing.SecuredBroker.Listener;
import dev.landed.testing.SmallRye;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Kafka settings as people write them, against a real broker. Each is tried both by a transport and by the check. */
class KafkaDestinationIT {
    private static final String TOPIC = "settings";
    private static final Event EVENT = event("{}");
    private static final SecuredBroker BROKER = SecuredBroker.shared();
    private static final String TRUSTING =
            "security.protocol: SSL, ssl.truststore.type: PEM, ssl.truststore.location: ";

    private final SmallRye smallRye = new SmallRye();

    @TempDir
    private Path folder;

    @BeforeAll
    static void createTopic() {
        BROKER.broker().createTopic(TOPIC);
        BROKER.allow(AclOperation.WRITE, TOPIC);
    }

    @Test
    void aShortDeliveryTimeoutWorks() throws Exception {
        assertDelivers(BROKER.broker().bootstrapServers(), "delivery.timeout.ms: 9000");
    }

    @Test
    void refusedRecordsAndNewTransportsOpenNoFurtherChannel() throws Exception {
        try (Connections connections = connect(BROKER.broker().bootstrapServers(), "max.request.size: 1000")) {
            for (int term = 0; term < 3; term++) {
                try (Transport transport = connections.open(new KafkaDestination(TOPIC))) {
                    assertThat(transport.send(event("x".repeat(2_000))).join()).isInstanceOf(Outcome.Unsendable.class);
                    assertThat(transport.send(EVENT).join()).isInstanceOf(Outcome.Delivered.class);
                }
            }
        }
        assertThat(smallRye.channelsOpened()).isOne();
    }

    @Test
    void aWholeJaasFileLogsIn() throws Exception {
        Files.writeString(folder.resolve("jaas.conf"), """
                // From the platform team
                Client { some.other.Module required; };
                KafkaClient {
                  org.apache.kafka.common.security.plain.PlainLoginModule required
                  username="landed" // not {admin}
                  password="correct-horse";
                };
                """);
        assertDelivers(
                BROKER.address(Listener.PASSWORD),
                "security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config: '${file:jaas.conf}'");
    }

    static List<Arguments> mistakes() {
        String tls = BROKER.address(Listener.TLS);
        String quick = "request.timeout.ms: 300";
        return List.of(
                Arguments.of(tls, "security.protocol: SSL", "an authority that Landed does not trust"),
                Arguments.of(
                        BROKER.address(Listener.STRANGER),
                        TRUSTING + BROKER.strangerCertificate(),
                        "does not name the host"),
                Arguments.of(
                        BROKER.address(Listener.MUTUAL),
                        TRUSTING + BROKER.authority(),
                        "asks for a client certificate"),
                Arguments.of(
                        tls,
                        "security.protocol: SSL, ssl.truststore.location: " + BROKER.authority(),
                        "Add ssl.truststore.type: PEM"),
                Arguments.of(tls, TRUSTING + "ca.crt", "Give its absolute path"),
                Arguments.of(tls, quick, "uses TLS, but kafka.security.protocol is PLAINTEXT"),
                Arguments.of(
                        BROKER.broker().bootstrapServers(), quick + ", security.protocol: SSL", "does not use TLS"),
                Arguments.of(BROKER.address(Listener.PASSWORD), quick, "must begin with SASL_"),
                Arguments.of(BROKER.address(Listener.MISLEADING), quick, "advertised.listeners"),
                Arguments.of(BROKER.address(Listener.PASSWORD), login("wrong-horse"), "refused the login"),
                Arguments.of(
                        BROKER.address(Listener.PASSWORD),
                        login("horse") + ", sasl.login.callback.handler.class: no.Such",
                        "plugins/"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeNamesItsOwnCause(String server, String properties, String cause) throws Exception {
        try (Connections connections = connect(server, properties);
                Transport transport = connections.open(new KafkaDestination(TOPIC))) {
            Reach reach = new KafkaDestination(TOPIC).check(connections).join();
            assertThat(reach.reached()).isFalse();
            assertThat(reach.detail()).contains(cause).doesNotContain("horse");
            assertThat(transport.send(EVENT).join()).isEqualTo(new Outcome.Unreachable(reach.detail()));
        }
    }

    @Test
    void aRenewedClientCertificateIsPickedUp() throws Exception {
        Path identity = Files.copy(BROKER.strangerIdentity(), folder.resolve("client.pem"));
        try (Connections connections = connect(
                        BROKER.address(Listener.MUTUAL),
                        TRUSTING + BROKER.authority() + ", ssl.keystore.type: PEM, ssl.keystore.location: "
                                + identity);
                Transport transport = connections.open(new KafkaDestination(TOPIC))) {
            assertThat(transport.send(EVENT).join().detail()).contains("refused Landed's client certificate");

            Files.copy(BROKER.identity(), identity, StandardCopyOption.REPLACE_EXISTING);
            assertThat(transport.send(EVENT).join()).isInstanceOf(Outcome.Delivered.class);

            // A client that works is replaced too, at the next check of a topic.
            Files.copy(BROKER.strangerIdentity(), identity, StandardCopyOption.REPLACE_EXISTING);
            try (Transport other = connections.open(new KafkaDestination("other"))) {
                assertThat(other.send(EVENT).join().detail()).contains("refused Landed's client certificate");
            }
        }
    }

    @Test
    void aLoginThatMayOnlyDescribeFailsTheCheckAndRecoversWithItsGrant() throws Exception {
        BROKER.broker().createTopic("described");
        BROKER.allow(AclOperation.DESCRIBE, "described");
        KafkaDestination destination = new KafkaDestination("described");
        try (Connections connections = connect(BROKER.address(Listener.PASSWORD), login(SecuredBroker.PASSWORD));
                Transport transport = connections.open(destination)) {
            assertThat(destination.check(connections).join().detail())
                    .contains("Describe and Write", "WriteDataIdempotently");
            assertThat(transport.send(EVENT).join().detail()).contains("does not authorize");

            BROKER.allow(AclOperation.WRITE, "described");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> transport.send(EVENT).join() instanceof Outcome.Delivered);
        }
    }

    @Test
    void theCheckKnowsTheTopicsLimitAndOnlyALargerEventIsUnsendable() throws Exception {
        BROKER.broker()
                .administer(admin -> admin.createTopics(List.of(
                                new NewTopic("small", 1, (short) 1).configs(Map.of("max.message.bytes", "20000"))))
                        .all());
        KafkaDestination destination = new KafkaDestination("small");
        try (Connections connections = connect(BROKER.broker().bootstrapServers(), "");
                Transport transport = connections.open(destination)) {
            int largest = Math.toIntExact(destination.check(connections).join().largestEvent());
            assertThat(largest).isBetween(19_000, 20_000);
            assertThat(transport.send(event("x".repeat(20_001))).join()).isInstanceOf(Outcome.Unsendable.class);
            assertThat(transport.send(event("x".repeat(largest))).join()).isInstanceOf(Outcome.Delivered.class);
        }
    }

    /** A partitioner that never returns, as any client might not. */
    public static final class Hanging implements Partitioner {
        static final CompletableFuture<Integer> RELEASE = new CompletableFuture<>();

        @Override
        public int partition(
                String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
            return RELEASE.join();
        }

        @Override
        public void configure(Map<String, ?> configs) {}

        @Override
        public void close() {}
    }

    @Test
    void anAttemptEndsThoughTheClientNeverAnswers() throws Exception {
        try (Connections connections = connect(
                        BROKER.broker().bootstrapServers(),
                        "delivery.timeout.ms: 2000, max.block.ms: 1000, partitioner.class: '" + Hanging.class.getName()
                                + "'");
                Transport transport = connections.open(new KafkaDestination(TOPIC))) {
            assertThat(transport.send(EVENT).get(1, TimeUnit.MINUTES).detail()).contains("did not answer within 6s");

            Hanging.RELEASE.complete(0);
            assertThat(transport.send(EVENT).join()).isInstanceOf(Outcome.Delivered.class);
            assertThat(smallRye.channelsOpened())
                    .as("the silent producer is replaced")
                    .isEqualTo(2);
        } finally {
            Hanging.RELEASE.complete(0);
        }
    }

    private void assertDelivers(String server, String properties) throws Exception {
        try (Connections connections = connect(server, properties);
                Transport transport = connections.open(new KafkaDestination(TOPIC))) {
            assertThat(new KafkaDestination(TOPIC).check(connections).join().detail())
                    .isEqualTo("is within reach.");
            assertThat(transport.send(EVENT).join()).isInstanceOf(Outcome.Delivered.class);
        }
    }

    private Connections connect(String server, String properties) throws Exception {
        Path file = Files.writeString(folder.resolve("landed.yaml"), """
                snowflake: {account: acme, user: LANDED, token: x}
                triggers: {a: {tables: [db.s.t]}}
                subscribers: {bus: {kafka: {topic: t}}}
                kafka: {bootstrap.servers: '%s', %s}
                """.formatted(server, properties));
        return new Connections(
                new KafkaCluster(ConfigFile.open(file, Map.of()).config().kafka()),
                smallRye.channels(),
                OutputStream.nullOutputStream(),
                Clock.systemUTC());
    }

    private static String login(String password) {
        return "security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config: 'org.apache.kafka.common.security"
                + ".plain.PlainLoginModule required username=\"landed\" password=\"" + password + "\";'";
    }

    private static Event event(String body) {
        return new Event("r-1", Event.LANDED, "job", 1, Instant.EPOCH, body);
    }
}
