package dev.landed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.TestBroker;
import dev.landed.faults.DeliveryAudit;
import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.Child;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.SecuredBroker;
import dev.landed.testing.SecuredBroker.Listener;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import dev.landed.testing.TopicReader;
import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.CloudEventDeserializer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** From a refresh to a Kafka record: the packaged daemon, the real driver and a real broker. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class KafkaIT {
    private final SecuredBroker secured = SecuredBroker.shared();
    private final TestBroker broker = secured.broker();

    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @TempDir
    private Path directory;

    @Test
    void theGateHoldsThenOneCloudEventArrivesAndARestartInAnotherTimeZoneRepeatsNothing() {
        SimulatedTable value = account.simulator().create("shop.gold.customer_value");
        SimulatedTable revenue = account.simulator().create("shop.gold.revenue");
        broker.createTopic("dashboard");
        try (TopicReader topic = new TopicReader(broker, "dashboard");
                DaemonProcess daemon = daemon("""
                        triggers: {dashboard: {tables: [shop.gold.customer_value, shop.gold.revenue]}}
                        subscribers: {bus: {kafka: {topic: dashboard}}, console: {stdout: {}}}
                        """)) {
            StoreReader store = StoreReader.of(daemon);
            Instant valueAt = value.refresh();
            daemon.env("TZ", "America/Los_Angeles").start();
            account.awaitReadBy(daemon);
            assertThat(store.events())
                    .as("events while a table has never refreshed")
                    .isEmpty();

            Instant revenueAt = revenue.refresh();
            assertIsACloudEvent(topic.awaitRecords(1).get(0));
            assertThat(Envelope.in(topic).get(0).tables())
                    .extracting(Envelope.TableVersion::dataTimestamp)
                    .containsExactly(valueAt, revenueAt);

            daemon.stop();
            daemon.env("TZ", "Asia/Kathmandu").start();
            account.awaitReadBy(daemon);
            assertThat(store.events()).hasSize(1);

            value.refresh();
            topic.awaitRecords(2);
            assertThat(Envelope.in(topic)).extracting(Envelope::sequence).containsExactly(1L, 2L);
            daemon.await("the same bytes on standard output")
                    .untilAsserted(() -> assertThat(daemon.stdout().lines()).isEqualTo(topic.bodies()));
            assertThat(account.simulator().journal().usage().warehouseStatements())
                    .isZero();
            assertThat(account.simulator().journal().logins())
                    .isNotEmpty()
                    .allSatisfy(login ->
                            assertThat(login.clientEnvironment()).containsEntry("PLATFORM", List.of("disabled")));
        }
    }

    @Test
    void variablesThatAreMeantForOtherKafkaProgramsHaveNoEffect() {
        account.simulator().create("shop.gold.revenue").refresh();
        broker.createTopic("among-strays");
        try (TopicReader topic = new TopicReader(broker, "among-strays");
                DaemonProcess daemon = daemon("""
                        triggers: {dashboard: {tables: [shop.gold.revenue]}}
                        subscribers: {bus: {kafka: {topic: among-strays}}}
                        """)) {
            daemon.env("KAFKA_SECURITY_PROTOCOL", "SASL_SSL")
                    .env("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:1")
                    .env("KAFKA_MAX_REQUEST_SIZE", "1")
                    .env("KAFKA_PARTITION", "99")
                    .env("KAFKA_TLS_CONFIGURATION_NAME", "missing")
                    .env("MP_MESSAGING_CONNECTOR_SMALLRYE_KAFKA_PARTITION", "99")
                    .env("MP_MESSAGING_OUTGOING_OTHER_CONNECTOR", "no-such-connector")
                    .env("MP_MESSAGING_INCOMING_OTHER_CONNECTOR", "smallrye-kafka")
                    .env("LANDED_JAVA_OPTS", "-Xlog:class+load:file=classes.log")
                    .start();

            assertIsACloudEvent(topic.awaitRecords(1).get(0));
            assertThat(daemon.stderr()).doesNotContain("WARN", "ERROR");
            assertThat(directory.resolve("classes.log")).content().contains("messaging.kafka.impl.KafkaSink ");
        }
    }

    @Test
    void aDaemonWithNoKafkaSubscriberBuildsNoClient() {
        account.simulator().create("shop.gold.revenue").refresh();
        try (DaemonProcess daemon = daemon("""
                triggers: {dashboard: {tables: [shop.gold.revenue]}}
                subscribers: {console: {stdout: {}}}
                """)) {
            daemon.env("LANDED_JAVA_OPTS", "-Xlog:class+load:file=classes.log").start();
            daemon.await("an event").until(() -> Envelope.printedBy(daemon).size() == 1);

            assertThat(directory.resolve("classes.log"))
                    .content()
                    .contains("dev.landed")
                    .doesNotContain("clients.NetworkClient ", "messaging.kafka.impl.KafkaSink ");
        }
    }

    private static void assertIsACloudEvent(ConsumerRecord<String, byte[]> record) {
        try (CloudEventDeserializer sdk = new CloudEventDeserializer()) {
            CloudEvent event = sdk.deserialize(record.topic(), record.headers(), record.value());
            assertThat(event.getType()).isEqualTo("refresh.landed.v1");
            assertThat(event.getId()).matches("r-[0-9a-f]{32}");
            assertThat(event.getSource()).hasToString("landed://acme-test/dashboard");
            assertThat(event.getSubject()).isEqualTo("dashboard").isEqualTo(record.key());
            assertThat(record.headers().headers("content-type"))
                    .extracting(header -> new String(header.value(), UTF_8))
                    .containsExactly("application/cloudevents+json");
        }
    }

    @Test
    void aBrokerThatIsDownAtTheStartOrDiesLaterLosesNothing() {
        SimulatedTable orders = account.filledTables("shop.gold", 1).get(0);
        broker.createTopic("outages");
        try (TopicReader topic = new TopicReader(broker, "outages");
                DaemonProcess daemon = daemon(everyTableTo("outages"))) {
            StoreReader store = StoreReader.of(daemon);
            broker.stop();
            daemon.start();
            daemon.awaitLog("is not receiving events, which wait in the store: Kafka did not answer");
            broker.restart();
            store.awaitDeliveries("delivered", 1);

            broker.kill();
            orders.refresh();
            store.awaitDeliveries("pending", 1);
            assertThat(daemon.isReady()).as("ready while the broker is down").isTrue();
            broker.restart();
            store.awaitDeliveries("delivered", 2);

            assertThat(DeliveryAudit.of(store.events(), Envelope.in(topic))).matches(DeliveryAudit::passed);
            assertThat(daemon.stderr()).contains("receives events again").doesNotContain("clientId=");
        } finally {
            if (!broker.isRunning()) {
                broker.restart();
            }
        }
    }

    @Test
    void aMissingOrForbiddenTopicHoldsOnlyItsOwnSubscriberUntilItIsFixed() {
        SimulatedTable orders = account.filledTables("shop.gold", 1).get(0);
        broker.createTopic("open");
        broker.createTopic("forbidden");
        secured.allow(AclOperation.WRITE, "open");
        secured.allow(AclOperation.WRITE, "missing");
        String yaml = account.yaml() + """
                kafka:
                  bootstrap.servers: %s
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: >-
                    org.apache.kafka.common.security.plain.PlainLoginModule required
                    username="landed" password="${KAFKA_PASSWORD}";
                triggers: {orders: {tables: [shop.gold.t0]}}
                subscribers:
                  first: {kafka: {topic: missing}}
                  second: {kafka: {topic: forbidden}}
                  third: {kafka: {topic: open}}
                """.formatted(secured.address(Listener.PASSWORD));
        try (DaemonProcess daemon = new DaemonProcess(directory, yaml)) {
            StoreReader store = StoreReader.of(daemon);
            daemon.env("KAFKA_PASSWORD", SecuredBroker.PASSWORD).start();
            store.awaitDeliveries("delivered", 1);
            orders.refresh();
            store.awaitDeliveries("delivered", 2);
            daemon.await("both reasons")
                    .untilAsserted(() -> assertThat(daemon.stderr())
                            .containsPattern("first.*missing.*not exist")
                            .containsPattern("second.*(?i:authori|may not|not allowed)"));
            assertThat(store.deliveries("pending")).isEqualTo(4);
            assertThat(broker.topics()).doesNotContain("missing");

            broker.createTopic("missing");
            secured.allow(AclOperation.WRITE, "forbidden");
            store.awaitDeliveries("delivered", 6);

            for (String name : List.of("open", "missing", "forbidden")) {
                try (TopicReader topic = new TopicReader(broker, name)) {
                    assertThat(Envelope.in(topic)).as(name).isEqualTo(store.events());
                }
            }
            assertThat(daemon.stderr()).doesNotContain(SecuredBroker.PASSWORD);
        }
    }

    @Test
    void aBurstWaitsForASlowBrokerAndSigtermDoesNot() {
        List<SimulatedTable> tables = account.filledTables("shop.gold", 3_000);
        broker.createTopic("burst", 3);
        try (TopicReader topic = new TopicReader(broker, "burst");
                DaemonProcess daemon = daemon(everyTableTo("burst"))) {
            StoreReader store = StoreReader.of(daemon);
            daemon.env("LANDED_JAVA_OPTS", "-Xmx128m").start();
            store.awaitDeliveries("delivered", 3_000);

            whileTheBrokerHangs(() -> {
                account.refresh(tables);
                store.awaitDeliveries("pending", 3_000);
                account.awaitReadBy(daemon);
                assertThat(store.deliveries("delivered"))
                        .as("marked without an acknowledgement")
                        .isEqualTo(3_000);
            });
            store.awaitDeliveries("delivered", 6_000);
            assertThat(DeliveryAudit.of(store.events(), Envelope.in(topic))).matches(DeliveryAudit::passed);

            whileTheBrokerHangs(() -> {
                account.refresh(tables.subList(0, 10));
                store.awaitDeliveries("pending", 10);
                account.simulator().inject(Fault.hang());
                Instant hung = Instant.now();
                daemon.await("a read to hang")
                        .until(() -> !account.statementsSince(hung).isEmpty());
                Instant signalled = Instant.now();
                daemon.stop();
                assertThat(Duration.between(signalled, Instant.now())).isLessThan(Duration.ofSeconds(10));
                assertThat(store.deliveries("pending")).isEqualTo(10);
            });
        }
    }

    private void whileTheBrokerHangs(Runnable steps) {
        Child.signal(broker.pid(), "STOP");
        try {
            steps.run();
        } finally {
            Child.signal(broker.pid(), "CONT");
        }
    }

    private static String everyTableTo(String topic) {
        return """
                triggers: {gold: {each: shop.gold.*, fire-on: refresh}}
                subscribers: {bus: {kafka: {topic: %s}}}
                """.formatted(topic);
    }

    private DaemonProcess daemon(String yaml) {
        return new DaemonProcess(
                directory, account.yaml() + "kafka: {bootstrap.servers: '" + broker.bootstrapServers() + "'}\n" + yaml);
    }
}
