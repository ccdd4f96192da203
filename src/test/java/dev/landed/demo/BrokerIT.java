package dev.landed.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.testing.Child;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.TopicReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BrokerIT {
    @TempDir
    Path directory;

    @Test
    void thePackagedBrokerKeepsItsRecordsThroughAKill() throws Exception {
        try (TestBroker broker = TestBroker.startFrom(DaemonProcess.HOME, directory);
                TopicReader reader = new TopicReader(broker, "orders")) {
            broker.createTopic("orders");
            Map<String, Object> settings = Map.of("bootstrap.servers", broker.bootstrapServers());
            try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
                producer.send(new ProducerRecord<>("orders", "first")).get();
            }

            broker.kill();
            broker.restart();

            assertThat(reader.bodies()).containsExactly("first");
            Map<String, Object> group = Map.of(
                    "bootstrap.servers",
                    broker.bootstrapServers(),
                    "group.id",
                    "jobs",
                    "auto.offset.reset",
                    "earliest");
            try (var consumer = new KafkaConsumer<>(group, new StringDeserializer(), new StringDeserializer())) {
                consumer.subscribe(List.of("orders"));
                assertThat(consumer.poll(Duration.ofMinutes(1)))
                        .as("what a consumer group reads")
                        .hasSize(1);
            }
        }
    }

    @Test
    void theBrokerEndsWhenItsParentIsKilled() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Parent.class.getName(), directory.toString());
        ProcessHandle broker;
        try (Child parent = Child.start(command)) {
            broker = await().atMost(Duration.ofMinutes(1))
                    .until(() -> parent.handle().children().findAny(), Optional::isPresent)
                    .orElseThrow();
            await().atMost(Duration.ofMinutes(1)).until(() -> parent.stdout().contains("started"));
        }

        // A dead orphan stays listed until something reaps it, but it has no command any more.
        await().atMost(Duration.ofSeconds(30))
                .until(() -> broker.info().command().isEmpty());
    }

    static final class Parent {
        public static void main(String[] args) throws InterruptedException {
            System.out.println("started " + TestBroker.start(Path.of(args[0])).pid());
            Thread.currentThread().join();
        }

        private Parent() {}
    }
}
