package dev.landed.delivery.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.demo.TestBroker;
import dev.landed.event.Event;
import dev.landed.testing.SmallRye;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real brokers with one partition each. */
@Tag("slow")
class OfflinePartitionIT {
    private static final String TOPIC = "split";
    private static final Event HEALTHY = eventFor(0);
    private static final Event CUT_OFF = eventFor(1);

    private final SmallRye smallRye = new SmallRye();

    @Test
    void anOfflinePartitionFailsOnlyItsOwnRecords(@TempDir Path one, @TempDir Path two) {
        try (TestBroker first = TestBroker.start(one);
                TestBroker second = first.startSecond(two);
                KafkaCluster cluster = new KafkaCluster(Map.of(
                        "bootstrap.servers", Secret.of(first.bootstrapServers()),
                        "delivery.timeout.ms", Secret.of("5000")))) {
            first.administer(admin -> admin.createTopics(
                            List.of(new NewTopic(TOPIC, Map.of(0, List.of(1), 1, List.of(2)))))
                    .all());
            Transport transport = cluster.writer(TOPIC, smallRye.channels());
            awaitDelivery(transport, CUT_OFF);

            // The last check still stands, so this record goes to the producer and times out there.
            second.stop();
            CompletableFuture<Outcome> timingOut = transport.send(CUT_OFF);
            assertThat(transport.send(HEALTHY).join()).isInstanceOf(Outcome.Delivered.class);
            assertThat(timingOut.join()).isInstanceOf(Outcome.Failed.class);
            assertThat(timingOut.join().detail()).contains("no leader for partition 1");
            assertThat(transport.send(HEALTHY).join()).isInstanceOf(Outcome.Delivered.class);
            assertThat(cluster.examine(TOPIC).join().problem())
                    .contains(timingOut.join().detail());

            // A producer would refuse this record for its size, so it has reached none.
            assertThat(transport
                            .send(event(CUT_OFF.subject(), "x".repeat(2_000_000)))
                            .join())
                    .isEqualTo(timingOut.join());

            second.restart();
            awaitDelivery(transport, CUT_OFF);
            assertThat(smallRye.channelsOpened()).isOne();

            second.kill();
            first.kill();
            assertThat(transport.send(HEALTHY).join()).isInstanceOf(Outcome.Unreachable.class);
        }
    }

    private static void awaitDelivery(Transport transport, Event event) {
        await().atMost(Duration.ofMinutes(1)).until(() -> transport.send(event).join() instanceof Outcome.Delivered);
    }

    private static Event eventFor(int partition) {
        return IntStream.range(0, 100)
                .mapToObj(i -> "subject-" + i)
                .filter(subject -> BuiltInPartitioner.partitionForKey(subject.getBytes(UTF_8), 2) == partition)
                .map(subject -> event(subject, "{}"))
                .findFirst()
                .orElseThrow();
    }

    private static Event event(String subject, String body) {
        return new Event("r-1", Event.LANDED, subject, 1, Instant.EPOCH, body);
    }
}
