package dev.landed.demo;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/**
 * The configuration of a single node that is both broker and controller.
 *
 * @param overrides Kafka's own properties, which win over ours
 */
record BrokerSettings(int port, int controllerPort, Map<String, String> overrides) {
    static final String HOST = "127.0.0.1";

    String listeners() {
        return "PLAINTEXT://" + HOST + ":" + port + ",CONTROLLER://" + HOST + ":" + controllerPort;
    }

    Properties properties(Path data) {
        Properties all = new Properties();
        all.put("listeners", listeners());
        all.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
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
        all.putAll(overrides);
        return all;
    }
}
