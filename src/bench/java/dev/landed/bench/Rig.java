package dev.landed.bench;

import dev.landed.demo.TestBroker;
import dev.landed.simulator.Journal;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.jdbi.v3.core.Jdbi;

/** What the parts share: the broker, a folder for the daemons' files, and a key to log in with. */
record Rig(TestBroker broker, Path directory) {
    static final Path WORK = Path.of("target/bench").toAbsolutePath();
    static final Path CLASS_ARCHIVE = DaemonProcess.HOME.resolve("lib/classes.jsa");
    static final int TABLES_PER_SCHEMA = 5_000;
    private static final LoginKey KEY = LoginKey.generate();

    Path keyFile() {
        return KEY.writeTo(directory.resolve("key.p8"));
    }

    /** Makes the class archive, as the container image's build does, unless it is there. */
    static void archiveClasses() {
        if (Files.notExists(CLASS_ARCHIVE)) {
            ProcessBuilder command = new ProcessBuilder(DaemonProcess.HOME + "/bin/landed-archive-classes");
            command.environment().put("JAVA_HOME", System.getProperty("java.home"));
            CommandResult.of(command).orThrow();
        }
    }

    /** A daemon that takes the benchmark's own {@code LANDED_JAVA_OPTS}, such as a profiler's. */
    static DaemonProcess daemon(Path directory, String yaml) {
        return new DaemonProcess(directory, yaml)
                .env("LANDED_JAVA_OPTS", System.getenv().getOrDefault("LANDED_JAVA_OPTS", ""));
    }

    /** The tests' server does not sync. SQLite always does. */
    static Postgres durablePostgres() {
        Postgres postgres = Postgres.start();
        Jdbi.create(postgres.newDatabase().url()).useHandle(handle -> handle.execute("ALTER SYSTEM SET fsync = on"));
        postgres.restart();
        return postgres;
    }

    /** Tables that have refreshed once, in schemas of 5,000. */
    static List<SimulatedTable> fill(Simulator snowflake, int count) {
        List<SimulatedTable> tables = IntStream.range(0, count)
                .mapToObj(i -> snowflake.create("bench.s" + i / TABLES_PER_SCHEMA + ".table_" + i))
                .toList();
        tables.forEach(SimulatedTable::refresh);
        return tables;
    }

    static List<Journal.Statement> statementsSince(Simulator snowflake, Instant since) {
        return snowflake.journal().statements().stream()
                .filter(statement -> statement.at().isAfter(since))
                .toList();
    }

    /** Looks often enough that the wait adds little to a run. No result is timed by it. */
    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(condition);
    }
}
