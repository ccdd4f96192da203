package dev.landed.demo;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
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

/** The demo's broker, with what tests need besides: a login, and ways to stop it and start it again. */
public final class TestBroker implements AutoCloseable {
    private final Path directory;
    private final String classPath;
    private final int saslPort = Ports.free();
    private final BrokerSettings settings;
    private volatile Broker broker;

    private TestBroker(Path directory, String classPath, Map<String, String> passwords) {
        this.directory = directory;
        this.classPath = classPath;
        BrokerSettings plain = new BrokerSettings(Ports.free(), Ports.free(), Map.of());
        settings = passwords.isEmpty() ? plain : withSasl(plain, passwords);
        broker = new Broker(directory, settings, classPath);
    }

    /** Takes the jars from this JVM's class path. */
    public static TestBroker start(Path directory) {
        return startWithSasl(directory, Map.of());
    }

    /** Also opens {@link #saslBootstrapServers()}, whose users may do only what {@link #allowWriting} grants. */
    public static TestBroker startWithSasl(Path directory, Map<String, String> passwordsByUser) {
        return new TestBroker(directory, System.getProperty("java.class.path"), passwordsByUser);
    }

    /** Takes the jars from the installation at {@code home}. */
    public static TestBroker startFrom(Path home, Path directory) {
        return new TestBroker(directory, Broker.jarsOf(home), Map.of());
    }

    /** The listener that asks for no login and allows everything. */
    public String bootstrapServers() {
        return broker.bootstrapServers();
    }

    /** The listener for {@code security.protocol=SASL_PLAINTEXT} and {@code sasl.mechanism=PLAIN}. */
    public String saslBootstrapServers() {
        return BrokerSettings.HOST + ":" + saslPort;
    }

    public void createTopic(String name) {
        broker.createTopic(name);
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

    public long pid() {
        return broker.handle().pid();
    }

    public boolean isRunning() {
        return broker.handle().isAlive();
    }

    /** Shuts down in good order. */
    public void stop() {
        ProcessHandle process = broker.handle();
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        kill();
    }

    /** As {@code kill -9}. */
    public void kill() {
        broker.close();
    }

    /** Starts again on the same ports and data, after a {@link #stop} if it is still running. */
    public void restart() {
        stop();
        broker = new Broker(directory, settings, classPath);
    }

    @Override
    public void close() {
        kill();
    }

    private BrokerSettings withSasl(BrokerSettings plain, Map<String, String> passwords) {
        String loginModule = passwords.entrySet().stream()
                .map(user -> " user_" + user.getKey() + "=\"" + user.getValue() + "\"")
                .collect(joining("", "org.apache.kafka.common.security.plain.PlainLoginModule required", ";"));
        return new BrokerSettings(
                plain.port(),
                plain.controllerPort(),
                Map.of(
                        "listeners", plain.listeners() + ",SASL_PLAINTEXT://" + saslBootstrapServers(),
                        "listener.security.protocol.map",
                                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT",
                        "sasl.enabled.mechanisms", "PLAIN",
                        "listener.name.sasl_plaintext.plain.sasl.jaas.config", loginModule,
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users", "User:ANONYMOUS"));
    }

    private <T> T administer(Function<Admin, KafkaFuture<T>> request) {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrapServers()))) {
            return request.apply(admin)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }
}
