package dev.landed.bench;

import static java.util.stream.Collectors.joining;

import dev.landed.poll.cadence.RefreshWorkload;
import dev.landed.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** From a refresh's commit to its announcement: predictive polling, fixed polling and Dagster, in one race. */
final class Delay {
    private static final Duration INTERVAL = Duration.ofSeconds(15);

    private Delay() {}

    static void measure(Rig rig) throws IOException, InterruptedException {
        try (Simulator snowflake = Simulator.start()) {
            Race race = new Race(snowflake);
            try (Contender dagster = new DagsterContender(rig, snowflake, race.schemas(), INTERVAL);
                    Contender fixed = landed(rig, snowflake, race, "fixed");
                    LandedContender predictive = landed(rig, snowflake, race, "predictive")) {
                List<Contender> contenders = List.of(predictive, fixed, dagster);
                for (Contender contender : contenders) {
                    Rig.await(
                            contender.name() + " to read",
                            () -> snowflake.journal().statements().stream()
                                    .anyMatch(statement -> statement.user().equalsIgnoreCase(contender.name())));
                }
                Map<String, Usage> usages = new LinkedHashMap<>();
                race.run(() -> {
                    contenders.forEach(contender -> usages.put(contender.name(), contender.usage()));
                    predictive.restart();
                });
                report(race, contenders, usages);
            }
        }
    }

    private static LandedContender landed(Rig rig, Simulator snowflake, Race race, String mode) {
        String patterns = race.schemas().stream()
                .map(schema -> "'bench." + schema + ".*'")
                .collect(joining(", "));
        return new LandedContender(rig, snowflake, mode, """
                poll: {mode: %s, interval: %ds, scope: schema}
                triggers: {all: {each: [%s], fire-on: refresh}}
                """.formatted(mode, INTERVAL.toSeconds(), patterns));
    }

    private static void report(Race race, List<Contender> contenders, Map<String, Usage> usages) throws IOException {
        Chart chart = new Chart();
        Report.line("| Workload | Contender | Refreshes | Mean | p50 | p99 | Statements | Mean over predictive's |");
        Report.line("|---|---|--:|--:|--:|--:|--:|--:|");
        for (RefreshWorkload workload : RefreshWorkload.values()) {
            for (Contender contender : contenders) {
                Samples delays = race.delays(contender, workload, race.learned(), race.end());
                Report.line(
                        "| %s | %s | %d | %.2f s | %.2f s | %.2f s | %d | %.2f |",
                        workload.name().toLowerCase(Locale.ROOT),
                        contender.name(),
                        delays.count(),
                        delays.mean(),
                        delays.percentile(50),
                        delays.percentile(99),
                        race.statements(contender, workload),
                        delays.mean()
                                / race.delays(contenders.get(0), workload, race.learned(), race.end())
                                        .mean());
                chart.add(workload, contender.name(), delays.mean());
            }
        }
        Report.line("");
        for (RefreshWorkload workload : RefreshWorkload.values()) {
            contenders.stream().skip(1).forEach(rival -> compare(race, workload, contenders.get(0), rival));
            if (workload != RefreshWorkload.MANUAL) {
                learning(race, workload, contenders.get(0), "from cold", race.start(), race.end(), 4);
                learning(race, workload, contenders.get(0), "after a restart", race.restarted(), race.finish(), 1);
            }
        }
        usages.forEach((name, usage) -> Report.line(
                "- %s: %d s of CPU, %.0f MB at peak", name, usage.cpu().toSeconds(), usage.peakMegabytes()));
        Report.line("- Chart: %s", Files.writeString(Rig.WORK.resolve("delay.svg"), chart.svg()));
    }

    private static void compare(Race race, RefreshWorkload workload, Contender predictive, Contender rival) {
        Samples ours = race.delays(predictive, workload, race.learned(), race.end());
        Samples theirs = race.delays(rival, workload, race.learned(), race.end());
        double target = switch (workload) {
            case QUICK -> 11;
            case STEADY -> 5;
            case MIXED, PIPELINES -> 2.3;
            case MANUAL -> 0.91;
        };
        String against = " of predictive over " + rival.name();
        Report.atLeast(
                workload + ", mean delay of " + rival.name() + " over predictive",
                theirs.mean() / ours.mean(),
                target,
                "times");
        Report.atMost(workload + ", p99 delay" + against, ours.percentile(99) / theirs.percentile(99), 1.1, "times");
        if (workload != RefreshWorkload.MANUAL) {
            double share = (double) race.statements(predictive, workload) / race.statements(rival, workload);
            Report.atMost(workload + ", statements" + against, share, 1, "times");
        }
    }

    /** Counts the periods that pass before the mean delay of the next two is within 1.5 times the learned one. */
    private static void learning(
            Race race,
            RefreshWorkload workload,
            Contender predictive,
            String when,
            Instant from,
            Instant to,
            int target) {
        double learned =
                race.delays(predictive, workload, race.learned(), race.end()).mean();
        double periods = Double.POSITIVE_INFINITY;
        StringBuilder ratios = new StringBuilder();
        for (int period = 0; !from.plus(Race.PERIOD.multipliedBy(period + 2L)).isAfter(to) && period < 8; period++) {
            Instant start = from.plus(Race.PERIOD.multipliedBy(period));
            double ratio = race.delays(predictive, workload, start, start.plus(Race.PERIOD.multipliedBy(2)))
                            .mean()
                    / learned;
            periods = ratio <= 1.5 ? Math.min(periods, period) : periods;
            ratios.append(String.format(Locale.ROOT, " %.1f", ratio));
        }
        Report.atMost(workload + ", time to learn " + when, periods, target, "periods");
        Report.line("  - Delay over the learned one, after 0, 1, ... periods:%s", ratios);
    }
}
