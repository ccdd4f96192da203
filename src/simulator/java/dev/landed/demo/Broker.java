package dev.landed.demo;

import java.nio.file.Files;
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
    private final BrokerProcess process;

    /** Keeps its data and log in {@code directory}, and returns once it serves clients. */
    Broker(Path directory, BrokerSettings settings, String classPath) {
        this.settings = settings;
        process = BrokerProcess.start(directory.toAbsolutePath(), settings, classPath);
    }

    /** Takes the jars from the installation at {@code home}. */
    static Broker startFrom(Path home, Path directory, int port) {
        return new Broker(directory, new BrokerSettings(port, Ports.free(), Map.of()), jarsOf(home));
    }

    static String jarsOf(Path home) {
        Path jars = home.resolve("demo").toAbsolutePath();
        if (!Files.isDirectory(jars)) {
            throw new IllegalStateException("The demo's Kafka broker is not installed: there is no " + jars
                    + ". The container image leaves it out; run the demo from the archive or a checkout.");
        }
        return jars.resolve("*").toString();
    }

    String bootstrapServers() {
        return BrokerSettings.HOST + ":" + settings.port();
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

    ProcessHandle handle() {
        return process.handle();
    }

    @Override
    public void close() {
        process.kill();
    }
}
