package dev.landed.bench;

import static java.util.stream.Collectors.joining;

import dev.landed.simulator.Journal;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** What a read costs at 5,000 tables and at 50,000, and the memory needed when all of them fire. */
final class Scale {
    private static final int READS = 5;

    private record Cost(double cpuSeconds, double statements, double peakMegabytes) {}

    private Scale() {}

    static void measure(Rig rig) {
        Cost small = measure(rig, 5_000, 1);
        measure(rig, 5_000, 1_000);
        Cost large = measure(rig, 50_000, 1);
        Report.atMost("CPU per read, 50,000 over 5,000", large.cpuSeconds() / small.cpuSeconds(), 11, "times");
        Report.atMost("Peak memory at 50,000 tables", large.peakMegabytes(), 768, "MB");
    }

    private static Cost measure(Rig rig, int count, int triggers) {
        String settings = "poll: {interval: " + (count > 10_000 ? 5 : 1) + "s}\n"
                + "triggers:\n  all: {each: 'bench.*.*', fire-on: refresh}\n"
                + IntStream.range(1, triggers)
                        .mapToObj(i -> "  one-%d: {tables: [bench.s0.table_%d]}\n".formatted(i, i))
                        .collect(joining());
        int subjects = count + triggers - 1;
        try (Simulator snowflake = Simulator.start()) {
            List<SimulatedTable> tables = Rig.fill(snowflake, count);
            try (var landed = new LandedContender(rig, snowflake, "scale" + subjects, settings)) {
                landed.awaitEvents(subjects);
                snowflake.atomically(() -> tables.forEach(SimulatedTable::refresh));
                landed.awaitEvents(2 * subjects);
                Cost cost = quietReads(snowflake, landed);
                Report.line(
                        "- %,d tables, %,d triggers: %.0f ms of CPU and %.0f statements per read, %.0f MB at peak",
                        count, triggers, 1000 * cost.cpuSeconds(), cost.statements(), cost.peakMegabytes());
                return cost;
            }
        }
    }

    /** From a statement to a later repeat of it, so over a whole number of reads. */
    private static Cost quietReads(Simulator snowflake, LandedContender landed) {
        Journal journal = snowflake.journal();
        journal.clear();
        Rig.await("a read", () -> !journal.statements().isEmpty());
        String first = journal.statements().get(0).sql();
        Duration before = landed.usage().cpu();
        Rig.await(
                READS + " more reads",
                () -> journal.statements().stream()
                                .filter(statement -> statement.sql().equals(first))
                                .count()
                        > READS);
        Usage usage = landed.usage();
        int statements = journal.statements().stream()
                .map(Journal.Statement::sql)
                .toList()
                .lastIndexOf(first);
        return new Cost(
                usage.cpu().minus(before).toMillis() / 1000.0 / READS,
                (double) statements / READS,
                usage.peakMegabytes());
    }
}
