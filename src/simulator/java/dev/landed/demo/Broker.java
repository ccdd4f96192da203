package dev.landed.demo;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * A real Kafka broker on loopback, in a process of its own that ends when this one does. It creates no topic by itself.
 */
final class Broker implements AutoCloseable {
    private final BrokerSettings settings;
    private final Process process;

    /**
     * Takes the jars from the installation at {@code home}, keeps its data and log in {@code directory}, and returns
     * once it serves clients.
     */
    Broker(Path home, Path directory, int port) {
        settings = new BrokerSettings(port, Ports.free());
        process = BrokerProcess.start(directory, settings.properties(directory), BrokerProcess.jarsOf(home));
    }

    String bootstrapServers() {
        return settings.bootstrapServers();
    }

    void createTopic(String name) {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrapServers()))) {
            admin.createTopics(List.of(new NewTopic(name, 1, (short) 1)))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }

    @Override
    public void close() {
        BrokerProcess.kill(process);
    }
}
