package dev.landed.bench;

import dev.landed.demo.Ports;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Dagster's daemon and a code server with the sensors of {@code src/bench/peer}, which note each run they request. */
final class DagsterContender implements Contender {
    private static final Path PEER = Path.of("src/bench/peer").toAbsolutePath();

    private final Path requests;
    private final List<Child> processes = new ArrayList<>();

    DagsterContender(Rig rig, Simulator snowflake, List<String> schemas, Duration interval) throws IOException {
        Path home = Files.createDirectories(rig.directory().resolve("dagster"));
        Files.copy(PEER.resolve("dagster.yaml"), home.resolve("dagster.yaml"));
        requests = Files.createFile(home.resolve("requests"));
        Map<String, String> environment = Map.of(
                "DAGSTER_HOME", home.toString(),
                "DAGSTER_DISABLE_TELEMETRY", "1",
                "PYTHONDONTWRITEBYTECODE", "1",
                "BENCH_PORT", Integer.toString(snowflake.port()),
                "BENCH_KEY", rig.keyFile().toString(),
                "BENCH_INTERVAL", Long.toString(interval.toSeconds()),
                "BENCH_SCHEMAS", String.join(" ", schemas),
                "BENCH_REQUESTS", requests.toString());
        String port = Integer.toString(Ports.free());
        String sensors = PEER.resolve("sensors.py").toString();
        Child server = start(environment, "dagster", "api", "grpc", "-h", "127.0.0.1", "-p", port, "-f", sensors);
        Rig.await("Dagster's code server", () -> {
            requireAlive(server);
            return (server.stdout() + server.stderr()).contains("Started Dagster code server");
        });
        start(environment, "dagster-daemon", "run", "--grpc-host", "127.0.0.1", "--grpc-port", port);
    }

    @Override
    public String name() {
        return "dagster";
    }

    @Override
    public List<Announcement> announcements() {
        processes.forEach(DagsterContender::requireAlive);
        try (Stream<String> lines = Files.lines(requests)) {
            return lines.map(line -> line.split(" "))
                    .map(words -> new Announcement(
                            words[0],
                            OffsetDateTime.parse(words[1]).toInstant(),
                            Instant.EPOCH.plusNanos(Long.parseLong(words[2]))))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Usage usage() {
        return processes.stream()
                .map(process -> Usage.of(process.handle().pid()))
                .reduce(Usage::plus)
                .orElseThrow();
    }

    @Override
    public void close() {
        processes.forEach(Child::close);
        try {
            Files.write(
                    requests.resolveSibling("dagster.log"),
                    processes.stream()
                            .map(process -> process.stdout() + process.stderr())
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Child start(Map<String, String> environment, String... words) {
        ProcessBuilder command =
                new ProcessBuilder(words).directory(requests.getParent().toFile());
        command.command()
                .set(0, Rig.WORK.resolve("python/bin").resolve(words[0]).toString());
        command.environment().putAll(environment);
        Child process = Child.start(command);
        processes.add(process);
        return process;
    }

    private static void requireAlive(Child process) {
        if (!process.isAlive()) {
            throw new IllegalStateException("Dagster exited:\n" + process.stdout() + process.stderr());
        }
    }
}
