package dev.landed.bench;

import static java.util.stream.Collectors.joining;

import dev.landed.simulator.Simulator;
import dev.landed.watch.cadence.RefreshWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** From a refresh's commit to its announcement: predictive polling, fixed polling and Dagster, in one race. */
final class Delay {
    private static final Duration INTERVAL = Duration.ofSeconds(15);

    private Delay() {}

    static void measure(Rig rig) throws IOException, InterruptedException {
        try (Simulator snowflake = Simulator.start()) {
            Race race = new Race(snowflake);
            try (Contender dagster = new DagsterContender(rig, snowflake, race.schemas(), INTERVAL);
                    Contender fixed = landed(rig, snowflake, race, "fixed");
                    Contender predictive = landed(rig, snowflake, race, "predictive")) {
                List<Contender> contenders = List.of(predictive, fixed, dagster);
                for (Contender contender : contenders) {
                    Rig.await(
                            contender.name() + " to read",
                            () -> snowflake.journal().statements().stream()
                                    .anyMatch(statement -> statement.user().equalsIgnoreCase(contender.name())));
                }
                race.run();
                report(race, contenders);
            }
        }
    }

    private static Contender landed(Rig rig, Simulator snowflake, Race race, String mode) {
        String patterns = race.schemas().stream()
                .map(schema -> "'bench." + schema + ".*'")
                .collect(joining(", "));
        return new LandedContender(rig, snowflake, mode, """
                poll: {mode: %s, interval: %ds, scope: schema}
                triggers: {all: {each: [%s], fire-on: refresh}}
                """.formatted(mode, INTERVAL.toSeconds(), patterns));
    }

    private static void report(Race race, List<Contender> contenders) throws IOException {
        Chart chart = new Chart();
        Report.line("| Workload | Contender | Refreshes | Mean | p50 | p99 | Statements | Mean while learning |");
        Report.line("|---|---|--:|--:|--:|--:|--:|--:|");
        for (RefreshWorkload workload : RefreshWorkload.values()) {
            for (Contender contender : contenders) {
                Samples delays = race.delays(contender, workload, race.learned(), race.end());
                Report.line(
                        "| %s | %s | %d | %.2f s | %.2f s | %.2f s | %d | %.2f s |",
                        workload.name().toLowerCase(Locale.ROOT),
                        contender.name(),
                        delays.count(),
                        delays.mean(),
                        delays.percentile(50),
                        delays.percentile(99),
                        race.statements(contender, workload),
                        race.delays(contender, workload, race.start(), race.learned())
                                .mean());
                chart.add(workload, contender.name(), delays.mean());
            }
        }
        Report.line("");
        for (RefreshWorkload workload : RefreshWorkload.values()) {
            contenders.stream().skip(1).forEach(rival -> compare(race, workload, contenders.get(0), rival));
        }
        for (Contender contender : contenders) {
            Usage usage = contender.usage();
            Report.line(
                    "- %s: %d s of CPU, %.0f MB at peak",
                    contender.name(), usage.cpu().toSeconds(), usage.peakMegabytes());
        }
        Report.line("- Chart: %s", Files.writeString(Rig.WORK.resolve("delay.svg"), chart.svg()));
    }

    private static void compare(Race race, RefreshWorkload workload, Contender predictive, Contender rival) {
        double ours =
                race.delays(predictive, workload, race.learned(), race.end()).mean();
        double theirs = race.delays(rival, workload, race.learned(), race.end()).mean();
        double target = switch (workload) {
            case QUICK -> 6;
            case STEADY -> 3;
            case MIXED -> 2;
            case MANUAL -> 0.91;
        };
        Report.atLeast(
                workload + ", mean delay of " + rival.name() + " over predictive", theirs / ours, target, "times");
        if (workload != RefreshWorkload.MANUAL) {
            double share = (double) race.statements(predictive, workload) / race.statements(rival, workload);
            Report.atMost(workload + ", statements of predictive over " + rival.name(), share, 1, "times");
        }
    }
}
