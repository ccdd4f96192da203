package dev.landed.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.explain.Asking;
import dev.landed.explain.JobStatus;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.Severity;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One morning of a subject whose cutoff is 10:00, as the row at the top of its page tells it. */
class MilestonesTest extends Asking {
    private static final Rows GOOD = Rows.of("id", "plan").with(1, "pro");

    private SimulatedTable table;

    @BeforeEach
    void configure() {
        table = snowflake.create("db.s.t").alter("target_lag", "1 day");
        table.refresh(GOOD);
        world.configure("""
                triggers:
                  churn: {tables: [db.s.t], first-run: skip, cutoff: '10:00', deadline: 1h, checks: [{not-null: id}]}
                jobs:
                  train: {triggers: [churn], worker: {}}
                  score: {triggers: [churn], worker: {}, after: [train], deadline: 2h}
                """).jumpTo("10:05");
    }

    @Test
    void aGoodMorningIsWellAtEveryStop() {
        table.refresh(GOOD);
        world.read();
        work("train", RunState.SUCCEEDED);
        work("score", RunState.SUCCEEDED);

        assertThat(row())
                .containsExactly(
                        "Refresh ok: data of 15s ago",
                        "Checks ok: 1 passed",
                        "Event ok: made just now",
                        "Job train ok: succeeded just now",
                        "Job score ok: succeeded just now",
                        "Deadline ok: not late");
        assertThat(Formats.facts(why("churn").events().get(0), Formats.UTC)).isEqualTo("checks: 1 passed");
        assertThat(why("churn").events().get(0).what()).endsWith("for 2026-05-06 10:00 to 2026-05-07 10:00");
    }

    @Test
    void badRowsHoldTheEventAndAForcedFireShowsAsUncheckedAndLate() {
        table.refresh(GOOD.with(null, "free"));
        world.read().jumpTo("11:10");

        assertThat(row())
                .contains("Checks problem: 1 failed", "Job train neutral: no run", "Deadline problem: missed 10m ago")
                .anyMatch(stop -> stop.startsWith("Event held: held for 1h"));
        assertThat(Action.fire(why("churn"))).extracting(Action::label).containsExactly("Check again", "Fire anyway");

        world.fire("churn", true);
        world.read();

        assertThat(row()).contains("Checks held: skipped").anyMatch(stop -> stop.startsWith("Deadline held: was 10m"));
        assertThat(Action.fire(why("churn"))).extracting(Action::label).containsExactly("Fire now");
    }

    @Test
    void aFailedJobComesBeforeTheLatenessThatItCauses() {
        table.refresh(GOOD);
        world.read();
        work("train", RunState.FAILED);
        world.jumpTo("12:10");

        assertThat(row())
                .contains("Job score neutral: no run yet", "Deadline problem: missed 10m ago")
                .anyMatch(stop -> stop.startsWith("Job train problem: failed"));
        assertThat(overview().status().problems()).first().satisfies(problem -> {
            assertThat(problem.headline()).isEqualTo("Job train of churn has failed");
            assertThat(problem.message()).startsWith("Job train failed");
        });
        assertThat(overview().status().jobs())
                .extracting(JobStatus::condition, JobStatus::severity)
                .containsExactly(tuple("failed", Severity.PROBLEM), tuple("late", Severity.PROBLEM));
    }

    private void work(String job, RunState outcome) {
        Claims.Claim claim = world.claims().claim(job, "gpu").orElseThrow();
        for (RunState state : List.of(RunState.RUNNING, outcome)) {
            world.reports().take(new Reports.Report(job, claim.event(), state, claim.key(), "gpu", true, "", ""));
        }
    }

    private List<String> row() {
        return new WhyView(why("churn"), explanations().events("churn", null, 1), List.of(), null, null, null, null)
                .milestones().stream()
                        .map(stop -> stop.label() + " " + stop.symbol() + ": " + stop.text())
                        .toList();
    }
}
