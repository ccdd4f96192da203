package dev.landed.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The packaged daemon, with a Kafka topic of its own and a consumer that notes when each record arrives. */
final class LandedContender implements Contender {
    static final String EVERY_TABLE = "triggers: {all: {each: 'bench.*.*', fire-on: refresh}}\n";

    /** One to begin leading, and one to resign. */
    static final int TERMS_OF_ONE_LEADER = 2;

    record Arrival(String body, Instant at) {}

    private final String name;
    private final String yaml;
    private final DaemonProcess daemon;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Thread consumer;
    private final Instant launched;
    private volatile boolean closed;

    /** Launches it. {@code settings} is the configuration, less Snowflake, Kafka and the subscriber. */
    LandedContender(Rig rig, Simulator snowflake, String name, String settings) {
        this.name = name;
        rig.broker().createTopic(name);
        String servers = rig.broker().bootstrapServers();
        KafkaConsumer<String, String> kafka = new KafkaConsumer<>(
                Map.of("bootstrap.servers", servers, "auto.offset.reset", "earliest", "max.poll.records", "10000"),
                new StringDeserializer(),
                new StringDeserializer());
        kafka.assign(List.of(new TopicPartition(name, 0)));
        kafka.position(new TopicPartition(name, 0));
        consumer = new Thread(() -> consume(kafka), "consumer-" + name);
        consumer.setDaemon(true);
        consumer.start();
        yaml = settings + """
                snowflake: {account: bench, user: '%s', private-key-file: '%s', url: '%s'}
                kafka: {bootstrap.servers: '%s'}
                subscribers: {bus: {kafka: {topic: '%s'}}}
                """.formatted(name, rig.keyFile(), snowflake.url(), servers, name);
        daemon = Rig.daemon(rig.directory().resolve(name), yaml);
        launched = Instant.now();
        daemon.launch();
    }

    /** Stops the daemon and starts it again on the same store. */
    void restart() {
        daemon.stop();
        daemon.launch();
    }

    Instant launched() {
        return launched;
    }

    DaemonProcess daemon() {
        return daemon;
    }

    /** A daemon with the same configuration, which has not been started. */
    DaemonProcess anotherReplica() {
        return Rig.daemon(daemon.directory().resolve("replica"), yaml);
    }

    List<Arrival> arrivals() {
        synchronized (arrivals) {
            return List.copyOf(arrivals);
        }
    }

    /** Waits for that many events in all, and returns when the last of them arrived. */
    Instant awaitEvents(int count) {
        Rig.await(count + " events from " + name, () -> {
            if (!daemon.isAlive()) {
                throw new IllegalStateException("The daemon exited:\n" + daemon.stderr());
            }
            synchronized (arrivals) {
                return arrivals.size() >= count;
            }
        });
        synchronized (arrivals) {
            return arrivals.get(count - 1).at();
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Announcement> announcements() {
        return arrivals().stream().map(LandedContender::read).toList();
    }

    @Override
    public Usage usage() {
        return Usage.of(daemon.pid());
    }

    @Override
    public void close() {
        closed = true;
        if (daemon.isAlive()) {
            daemon.stop();
        }
        try {
            Files.writeString(daemon.directory().resolve("landed.log"), daemon.stdout() + daemon.stderr());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void consume(KafkaConsumer<String, String> kafka) {
        try (kafka) {
            while (!closed) {
                var records = kafka.poll(Duration.ofMillis(200));
                Instant now = Instant.now();
                synchronized (arrivals) {
                    records.forEach(record -> arrivals.add(new Arrival(record.value(), now)));
                }
            }
        }
    }

    private static Announcement read(Arrival arrival) {
        JsonNode table = Api.json(arrival.body()).at("/data/tables/0");
        return new Announcement(
                table.get("name").asText(),
                Instant.parse(table.get("data_timestamp").asText()),
                arrival.at());
    }
}
