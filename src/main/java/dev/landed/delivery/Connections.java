package dev.landed.delivery;

import dev.landed.base.yaml.Secret;
import dev.landed.delivery.kafka.KafkaChannels;
import dev.landed.delivery.kafka.KafkaCluster;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the destinations of one process share.
 *
 * @param channels null outside the daemon, where Kafka is checked and nothing is sent to it
 * @param stdout an unbuffered stream that reports its errors, which a PrintStream does not
 */
public record Connections(
        KafkaCluster kafka, @Nullable KafkaChannels channels, OutputStream stdout, InstantSource clock)
        implements AutoCloseable {
    /** @param kafka the properties of the {@code kafka} section */
    public Connections(Map<String, Secret> kafka, OutputStream stdout, InstantSource clock) {
        this(new KafkaCluster(kafka), null, stdout, clock);
    }

    public Transport open(Destination destination) {
        return destination.open(this);
    }

    @Override
    public void close() {
        kafka.close();
    }
}
