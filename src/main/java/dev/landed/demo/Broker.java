package dev.landed.demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * A real Kafka broker on loopback, in a process of its own that ends when this one does. It creates no topic by itself.
 */
public final class Broker implements AutoCloseable {
    private final Path directory;
    private final BrokerSettings settings;
    private final String classPath;
    private volatile BrokerProcess process;

    private Broker(Path directory, BrokerSettings settings, String classPath) {
        this.directory = directory.toAbsolutePath();
        this.settings = settings;
        this.classPath = classPath;
        this.process = BrokerProcess.start(this.directory, settings, classPath);
    }

    /**
     * Starts a broker that keeps its data and log in {@code directory}, and returns once it serves clients. Its jars
     * are those of {@code $LANDED_HOME/demo}, or this JVM's class path where that variable is not set.
     */
    public static Broker start(Path directory) {
        return startWithSasl(directory, Map.of());
    }

    /** Also opens {@link #saslBootstrapServers()}, whose users may do only what {@link #allowWriting} grants. */
    public static Broker startWithSasl(Path directory, Map<String, String> passwordsByUser) {
        String home = System.getenv("LANDED_HOME");
        String classPath = home == null ? System.getProperty("java.class.path") : jarsOf(Path.of(home));
        return new Broker(directory, BrokerSettings.on(Ports.free(), passwordsByUser), classPath);
    }

    /** Takes the jars from the installation at {@code home}. */
    public static Broker startFrom(Path home, Path directory) {
        return startFrom(home, directory, Ports.free());
    }

    static Broker startFrom(Path home, Path directory, int port) {
        return new Broker(directory, BrokerSettings.on(port, Map.of()), jarsOf(home));
    }

    private static String jarsOf(Path home) {
        Path jars = home.resolve("demo").toAbsolutePath();
        if (!Files.isDirectory(jars)) {
            throw new IllegalStateException("The demo's Kafka broker is not installed: there is no " + jars
                    + ". The container image leaves it out; run the demo from the archive or a checkout.");
        }
        return jars.resolve("*").toString();
    }

    /** The listener that asks for no login and allows everything. */
    public String bootstrapServers() {
        return BrokerSettings.HOST + ":" + settings.port();
    }

    /** The listener for {@code security.protocol=SASL_PLAINTEXT} and {@code sasl.mechanism=PLAIN}. */
    public String saslBootstrapServers() {
        return BrokerSettings.HOST + ":" + settings.saslPort();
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

    public void allowWriting(String user, String topic) {
        AclBinding acl = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:" + user, "*", AclOperation.WRITE, AclPermissionType.ALLOW));
        administer(admin -> admin.createAcls(List.of(acl)).all());
    }

    private <T> T administer(Function<Admin, KafkaFuture<T>> request) {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrapServers()))) {
            return request.apply(admin)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }

    public long pid() {
        return process.pid();
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    /** Shuts down in good order. */
    public void stop() {
        process.stop();
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.kill();
    }

    /** Starts again on the same ports and data, after a {@link #stop} if it is still running. */
    public void restart() {
        stop();
        process = BrokerProcess.start(directory, settings, classPath);
    }

    @Override
    public void close() {
        kill();
    }
}
