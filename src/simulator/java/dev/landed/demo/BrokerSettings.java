package dev.landed.demo;

import java.nio.file.Path;
import java.util.Properties;

/** The configuration of a single node that is both broker and controller. */
record BrokerSettings(int port, int controllerPort) {
    static final String HOST = "127.0.0.1";

    String bootstrapServers() {
        return HOST + ":" + port;
    }

    Properties properties(Path directory) {
        Properties all = new Properties();
        all.put("listeners", "PLAINTEXT://" + bootstrapServers() + ",CONTROLLER://" + HOST + ":" + controllerPort);
        all.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
        all.put("node.id", "1");
        all.put("process.roles", "broker,controller");
        all.put("controller.listener.names", "CONTROLLER");
        all.put("controller.quorum.voters", "1@" + HOST + ":" + controllerPort);
        all.put("log.dirs", directory.toAbsolutePath().resolve("data").toString());
        all.put("auto.create.topics.enable", "false");
        all.put("offsets.topic.replication.factor", "1");
        all.put("offsets.topic.num.partitions", "1");
        all.put("group.initial.rebalance.delay.ms", "0");
        all.put("log.cleaner.dedupe.buffer.size", "2097152");
        all.put("num.network.threads", "1");
        all.put("num.io.threads", "2");
        return all;
    }
}
