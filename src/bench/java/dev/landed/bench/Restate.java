package dev.landed.bench;

import dev.landed.base.text.Words;
import dev.landed.simulation.LateRowSimulation;
import dev.landed.simulation.LateRowSimulation.Outcome;
import dev.landed.simulation.LateRowSimulation.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Plays the same 90 days of late corrections three ways, and counts the days that ran and the days that were left wrong. */
final class Restate {
    private static final int SEEDS = 4;
    private static final int ORDERS_PER_REFRESH = 7;
    private static final Duration WITHIN = Duration.ofDays(30);

    private Restate() {}

    static void measure(Rig rig) throws IOException {
        Report.line(
                "Means of %d seeds. Of the corrections, 70%% are 1 or 2 days late, 20%% 3 to 7, 8%% 8 to 30, and 2%% 31 to 45.",
                SEEDS);
        for (int corrections : new int[] {1, 10}) {
            String history = Report.text("90 days with %s a day", Words.count(corrections, "correction"));
            row(history + ", each run once", play(rig, Way.ONCE, corrections));
            row(history + ", with a 7-day look-back", play(rig, Way.LOOK_BACK, corrections));
            List<Outcome> late = play(rig, Way.LATE_ROWS, corrections);
            row(history + ", with `late-rows`", late);
            Report.row(
                    "Its fingerprints",
                    Report.text("%.0f statements", mean(late, Outcome::statements)),
                    Report.text(
                            "They read %,.0f rows, or %,.0f if nothing is pruned. The fewest runs that keep each day right every night are %.1f",
                            mean(late, Outcome::rowsInRange),
                            mean(late, Outcome::rowsInTable),
                            mean(late, Outcome::fewestRuns)));
            Report.atMost("Days wrong inside `within`", mean(late, Outcome::wrong), 0, "days");
            Report.atMost(
                    "Runs against the fewest",
                    mean(late, Outcome::daysRun) / mean(late, Outcome::fewestRuns),
                    1.1,
                    "times");
        }
    }

    private static void row(String measure, List<Outcome> outcomes) {
        Report.row(
                measure,
                Report.text("%.1f days run", mean(outcomes, Outcome::daysRun)),
                Report.text(
                        "%.1f days left wrong, of which %.1f lack a change that came within 30 days",
                        mean(outcomes, Outcome::stale), mean(outcomes, Outcome::wrong)));
    }

    private static List<Outcome> play(Rig rig, Way way, int corrections) throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            try (LateRowSimulation simulation = new LateRowSimulation(
                    new LateRowSimulation.Plan(seed, way, WITHIN, ORDERS_PER_REFRESH, corrections, false),
                    Files.createTempDirectory(rig.directory(), "restate"))) {
                outcomes.add(simulation.play());
            }
        }
        return outcomes;
    }

    private static double mean(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
        return outcomes.stream().mapToDouble(figure).average().orElseThrow();
    }
}
