package dev.landed.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.TimeUnit;

/** Starts and kills the broker's JVM. */
final class BrokerProcess {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

    private BrokerProcess() {}

    /** The class path of the broker in the installation at {@code home}. */
    static String jarsOf(Path home) {
        return home.toAbsolutePath().resolve("demo").resolve("*").toString();
    }

    /** Keeps the settings and the log in {@code directory}, and returns once the broker serves clients. */
    static Process start(Path directory, Properties settings, String classPath) {
        try {
            Path file = Files.createDirectories(directory).resolve("broker.properties");
            try (var writer = Files.newBufferedWriter(file)) {
                settings.store(writer, null);
            }
            Path log = directory.resolve("broker.log");
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xms32m",
                            "-Xmx256m",
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-XX:-UsePerfData",
                            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                            "-cp",
                            classPath,
                            BrokerMain.class.getName(),
                            file.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            awaitReady(process, log);
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException("The Kafka broker could not be started in " + directory, e);
        }
    }

    private static void awaitReady(Process process, Path log) throws IOException {
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        while (!output(log).contains(BrokerMain.READY)) {
            if (endsWithin(process, Duration.ofMillis(25)) || Instant.now().isAfter(deadline)) {
                kill(process);
                throw new IllegalStateException("The Kafka broker did not start. It wrote:\n" + output(log));
            }
        }
    }

    private static String output(Path log) throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    private static boolean endsWithin(Process process, Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
