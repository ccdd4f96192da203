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
        Cost small;
        try (Simulator snowflake = Simulator.start()) {
            small = measure(rig, snowflake, 5_000, 1_000);
        }
        Cost large;
        double bare;
        try (Simulator snowflake = Simulator.start()) {
            large = measure(rig, snowflake, 50_000, 1);
            bare = Bare.read(snowflake, 50_000).cpu();
        }
        Report.row(
                "CPU per read of 50,000 tables",
                Report.text("%.0f ms", 1000 * large.cpuSeconds()),
                Report.text(
                        "%.2f times the bare driver's %.0f ms. 5,000 tables take %.0f ms",
                        large.cpuSeconds() / bare, 1000 * bare, 1000 * small.cpuSeconds()));
        Report.row(
                "Statements per read of 50,000 tables",
                Report.text("%.0f", large.statements()),
                Report.text("%.0f for 5,000 tables under 1,000 triggers", small.statements()));
        Report.row(
                "Peak memory at 50,000 tables",
                Report.text("%.0f MB", large.peakMegabytes()),
                "After every table has fired twice");
        Report.atMost("CPU per read over the bare driver's", large.cpuSeconds() / bare, 1.3, "times");
        Report.atMost("CPU per read, 50,000 over 5,000", large.cpuSeconds() / small.cpuSeconds(), 11, "times");
        Report.atMost("Peak memory at 50,000 tables", large.peakMegabytes(), 768, "MB");
    }

    private static Cost measure(Rig rig, Simulator snowflake, int count, int triggers) {
        String settings = "poll: {interval: " + (count > 10_000 ? 4 : 1) + "s}\n"
                + "triggers:\n  all: {each: 'bench.*.*', fire-on: refresh}\n"
                + IntStream.range(1, triggers)
                        .mapToObj(i -> "  one-%d: {tables: [bench.s0.table_%d]}\n".formatted(i, i))
                        .collect(joining());
        int subjects = count + triggers - 1;
        List<SimulatedTable> tables = Rig.fill(snowflake, count);
        try (var landed = new LandedContender(rig, snowflake, "scale" + subjects, settings)) {
            landed.awaitEvents(subjects);
            snowflake.atomically(() -> tables.forEach(SimulatedTable::refresh));
            landed.awaitEvents(2 * subjects);
            // The tables' new versions are recorded after their events, and that is not the cost of a read.
            quietReads(snowflake, landed, 1);
            return quietReads(snowflake, landed, READS);
        }
    }

    /** From a statement to a later repeat of it, so over a whole number of reads. */
    private static Cost quietReads(Simulator snowflake, LandedContender landed, int reads) {
        Journal journal = snowflake.journal();
        journal.clear();
        Rig.await("a read", () -> !journal.statements().isEmpty());
        String first = journal.statements().get(0).sql();
        Duration before = landed.usage().cpu();
        Rig.await(
                reads + " more reads",
                () -> journal.statements().stream()
                                .filter(statement -> statement.sql().equals(first))
                                .count()
                        > reads);
        Usage usage = landed.usage();
        int statements = journal.statements().stream()
                .map(Journal.Statement::sql)
                .toList()
                .lastIndexOf(first);
        return new Cost(
                usage.cpu().minus(before).toMillis() / 1000.0 / reads,
                (double) statements / reads,
                usage.peakMegabytes());
    }
}
