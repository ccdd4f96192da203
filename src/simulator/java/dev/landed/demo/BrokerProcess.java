package dev.landed.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** One life of the broker's JVM. */
final class BrokerProcess {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;

    private BrokerProcess(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Returns once the broker serves clients. */
    static BrokerProcess start(Path directory, BrokerSettings settings, String classPath) {
        try {
            Path file = Files.createDirectories(directory).resolve("broker.properties");
            try (var writer = Files.newBufferedWriter(file)) {
                settings.properties(directory.resolve("data")).store(writer, null);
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
                            copyMainClass(directory.resolve("classes")) + File.pathSeparator + classPath,
                            BrokerMain.class.getName(),
                            file.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            BrokerProcess started = new BrokerProcess(process, log);
            started.awaitReady();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException("The Kafka broker could not be started in " + directory, e);
        }
    }

    private static Path copyMainClass(Path classes) throws IOException {
        String name = BrokerMain.class.getName().replace('.', '/') + ".class";
        Path copy = classes.resolve(name);
        Files.createDirectories(copy.getParent());
        try (InputStream bytes = requireNonNull(BrokerMain.class.getResourceAsStream("/" + name))) {
            Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
        }
        return classes;
    }

    private void awaitReady() throws IOException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!output().contains(BrokerMain.READY)) {
            if (endsWithin(Duration.ofMillis(25)) || Instant.now().isAfter(deadline)) {
                kill();
                throw new IllegalStateException("The Kafka broker did not start. It wrote:\n" + output());
            }
        }
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    private boolean endsWithin(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
