package dev.landed.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The broker's process. It reaches Kafka's server by reflection, because only the tests compile against that. */
final class BrokerMain {
    static final String READY = "The broker is ready.";
    private static final String CLUSTER_ID = "bGFuZGVkLWRlbW8ta2Fma2";

    private BrokerMain() {}

    public static void main(String[] args) {
        Thread watcher = new Thread(BrokerMain::haltWhenTheParentEnds, "parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
        try {
            format(args[0]);
            serve(args[0]);
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            e.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        }
    }

    // The system closes the parent's end of the pipe however the parent ends, kill -9 included.
    private static void haltWhenTheParentEnds() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            e.printStackTrace(System.err);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void format(String settings) throws ReflectiveOperationException {
        String[] arguments = {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", settings};
        Class.forName("kafka.tools.StorageTool")
                .getMethod("execute", String[].class, PrintStream.class)
                .invoke(null, arguments, System.out);
    }

    private static void serve(String settings) throws IOException, ReflectiveOperationException {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(settings))) {
            properties.load(reader);
        }
        Class<?> config = Class.forName("kafka.server.KafkaConfig");
        Class<?> time = Class.forName("org.apache.kafka.common.utils.Time");
        Object server = Class.forName("kafka.server.KafkaRaftServer")
                .getConstructor(config, time)
                .newInstance(
                        config.getMethod("fromProps", Properties.class).invoke(null, properties),
                        time.getField("SYSTEM").get(null));
        server.getClass().getMethod("startup").invoke(server);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(server)));
        System.out.println(READY);
        server.getClass().getMethod("awaitShutdown").invoke(server);
    }

    private static void shutDown(Object server) {
        try {
            server.getClass().getMethod("shutdown").invoke(server);
        } catch (ReflectiveOperationException e) {
            e.printStackTrace(System.err);
        }
    }
}
