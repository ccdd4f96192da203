package dev.landed.demo;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;

/** The demo's broker, with what tests need besides: other properties, and ways to stop it and start it again. */
public final class TestBroker implements AutoCloseable {
    private final Path directory;
    private final String classPath;
    private final BrokerSettings settings;
    private final Properties properties;
    private volatile Process process;

    private TestBroker(Path directory, String classPath, Function<String, Map<String, String>> overrides) {
        this.directory = directory;
        this.classPath = classPath;
        settings = new BrokerSettings(Ports.free(), Ports.free());
        properties = settings.properties(directory);
        // A killed broker cannot register again until its old session has run out.
        properties.put("broker.session.timeout.ms", "2000");
        properties.put("broker.heartbeat.interval.ms", "200");
        properties.putAll(overrides.apply(properties.getProperty("listeners")));
        process = BrokerProcess.start(directory, properties, classPath);
    }

    /** Takes the jars from this JVM's class path. */
    public static TestBroker start(Path directory) {
        return start(directory, listeners -> Map.of());
    }

    /** {@code overrides} is given the usual value of {@code listeners}, and returns the properties to change. */
    public static TestBroker start(Path directory, Function<String, Map<String, String>> overrides) {
        return new TestBroker(directory, System.getProperty("java.class.path"), overrides);
    }

    /** Takes the jars from the installation at {@code home}. */
    public static TestBroker startFrom(Path home, Path directory) {
        return new TestBroker(directory, BrokerProcess.jarsOf(home), listeners -> Map.of());
    }

    /** Adds broker 2 to this one's cluster. */
    public TestBroker startSecond(Path itsDirectory) {
        return start(
                itsDirectory,
                listeners -> Map.of(
                        "node.id",
                        "2",
                        "process.roles",
                        "broker",
                        "listeners",
                        listeners.substring(0, listeners.indexOf(',')),
                        "controller.quorum.voters",
                        properties.getProperty("controller.quorum.voters")));
    }

    /** The listener that asks for no login and allows everything. */
    public String bootstrapServers() {
        return settings.bootstrapServers();
    }

    public void createTopic(String name) {
        createTopic(name, 1);
    }

    public void createTopic(String name, int partitions) {
        administer(admin -> admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all());
    }

    public Set<String> topics() {
        return administer(admin -> admin.listTopics().names());
    }

    public long pid() {
        return process.pid();
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    /** Shuts down in good order. */
    public void stop() {
        // Process.destroy would also close the broker's standard input, on which it halts.
        process.toHandle().destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        kill();
    }

    /** As {@code kill -9}. */
    public void kill() {
        BrokerProcess.kill(process);
    }

    /** Starts again on the same ports and data, after a {@link #stop} if it is still running. */
    public void restart() {
        stop();
        process = BrokerProcess.start(directory, properties, classPath);
    }

    @Override
    public void close() {
        kill();
    }

    public <T> T administer(Function<Admin, KafkaFuture<T>> request) {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrapServers()))) {
            return request.apply(admin)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }
}
