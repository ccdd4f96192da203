package dev.landed.demo;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/**
 * The configuration of a single node that is both broker and controller.
 *
 * @param passwords by user; if there are any, a SASL/PLAIN listener opens and its users need ACLs
 */
record BrokerSettings(int port, int controllerPort, int saslPort, Map<String, String> passwords) {
    static final String HOST = "127.0.0.1";

    static BrokerSettings on(int port, Map<String, String> passwords) {
        return new BrokerSettings(port, Ports.free(), Ports.free(), Map.copyOf(passwords));
    }

    Properties properties(Path data) {
        Properties all = new Properties();
        String listeners = "PLAINTEXT://" + HOST + ":" + port + ",CONTROLLER://" + HOST + ":" + controllerPort;
        if (!passwords.isEmpty()) {
            listeners += ",SASL_PLAINTEXT://" + HOST + ":" + saslPort;
            all.put("sasl.enabled.mechanisms", "PLAIN");
            all.put("listener.name.sasl_plaintext.plain.sasl.jaas.config", loginModule());
            all.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            all.put("super.users", "User:ANONYMOUS");
        }
        all.put("listeners", listeners);
        all.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT");
        all.put("node.id", "1");
        all.put("process.roles", "broker,controller");
        all.put("controller.listener.names", "CONTROLLER");
        all.put("controller.quorum.voters", "1@" + HOST + ":" + controllerPort);
        all.put("log.dirs", data.toString());
        all.put("auto.create.topics.enable", "false");
        all.put("offsets.topic.replication.factor", "1");
        all.put("offsets.topic.num.partitions", "1");
        all.put("group.initial.rebalance.delay.ms", "0");
        all.put("log.cleaner.dedupe.buffer.size", "2097152");
        all.put("num.network.threads", "1");
        all.put("num.io.threads", "2");
        // A killed broker cannot register again until its old session has run out.
        all.put("broker.session.timeout.ms", "2000");
        all.put("broker.heartbeat.interval.ms", "200");
        return all;
    }

    private String loginModule() {
        return passwords.entrySet().stream()
                .map(user -> " user_" + user.getKey() + "=\"" + user.getValue() + "\"")
                .collect(joining("", "org.apache.kafka.common.security.plain.PlainLoginModule required", ";"));
    }
}
