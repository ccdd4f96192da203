package dev.landed.bench;

import dev.landed.demo.TestBroker;
import dev.landed.simulator.Journal;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;

/** What the parts share: the broker, a folder for the daemons' files, and a key to log in with. */
record Rig(TestBroker broker, Path directory) {
    static final Path WORK = Path.of("target/bench").toAbsolutePath();
    private static final LoginKey KEY = LoginKey.generate();

    Path keyFile() {
        return KEY.writeTo(directory.resolve("key.p8"));
    }

    /** Tables that have refreshed once, in schemas of 5,000. */
    static List<SimulatedTable> fill(Simulator snowflake, int count) {
        List<SimulatedTable> tables = IntStream.range(0, count)
                .mapToObj(i -> snowflake.create("bench.s" + i / 5000 + ".table_" + i))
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
