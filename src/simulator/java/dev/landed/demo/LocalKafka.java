package dev.landed.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A broker with one topic, for trying a consumer. It and its files last as long as this process. */
final class LocalKafka {
    static final String TOPIC = Topic.EVENTS;

    private LocalKafka() {}

    /** Starts it from the installation at {@code home}, on a free port if given 0, and returns its address. */
    static String start(Path home, int port) throws IOException {
        TemporaryFolder folder = new TemporaryFolder();
        try {
            Broker broker = new Broker(home, folder.resolve("kafka"), port == 0 ? Ports.free() : port);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(broker, folder)));
            broker.createTopic(TOPIC);
            return broker.bootstrapServers();
        } catch (IllegalStateException e) {
            folder.close();
            throw new IOException(
                    String.valueOf(e.getMessage()).contains("Address already in use")
                            ? "Port " + port + " is in use. Give --kafka another."
                            : e.getMessage(),
                    e);
        }
    }

    private static void remove(Broker broker, TemporaryFolder folder) {
        broker.close();
        try {
            folder.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
