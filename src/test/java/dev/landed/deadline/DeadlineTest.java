package dev.landed.deadline;

import static dev.landed.testing.World.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.daemon.Gauges;
import dev.landed.explain.Explanation;
import dev.landed.explain.Status;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.State;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The world starts on a Thursday at 09:00 UTC. */
class DeadlineTest extends InAWorld {
    private static final String DUE_AT_11 = "triggers: {t: {tables: db.s.a, cutoff: '10:00', deadline: '11:00', %s}}\n";
    private static final MissedDeadline MISSED = new MissedDeadline("t", null, at("10:00"), at("11:00"), null);

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.a").alter("target_lag", "7 days");
    }

    @Test
    void aSubjectIsLateFromItsDeadlineUntilItsEvent() {
        world.configure(DUE_AT_11.formatted("")).jumpTo("10:59:59");
        assertThat(missed()).isEmpty();

        Explanation why = world.jumpTo("11:00").why("t");
        assertThat(why.notes())
                .containsExactly(
                        "t is late: the cutoff of Thu 2026-05-07 10:00 UTC had no event by Thu 2026-05-07 11:00 UTC (just now).");
        assertThat(why.nextStep()).endsWith("ALTER DYNAMIC TABLE DB.S.A REFRESH");
        assertThat(why.time().inWords(why.at()))
                .isEqualTo(
                        "Time rules, in UTC: cutoff 10:00 (waiting for data of Thu 2026-05-07 10:00 UTC); deadline 11:00 (next in 1d).");
        assertThat(Status.Count.inWords(world.status().triggers().get(0).conditions()))
                .isEqualTo("1 late");
        assertThat(gauge("landed.late.subjects")).isEqualTo(1);

        world.restart().jumpTo("11:30");
        assertThat(gauge("landed.late.seconds")).isEqualTo(1800);
        table.refresh();
        world.read();
        assertThat(missed()).containsExactly(MISSED.ended(at("11:30:15")));
        assertThat(world.why("t").notes()).isEmpty();
        assertThat(gauge("landed.late.subjects")).isZero();
    }

    @Test
    void aDeadlineIsMissedWhileSnowflakeIsDownOrTheTriggerPaused() {
        world.configure(
                DUE_AT_11.formatted("").replace("{t: {", "{u: {tables: db.s.a, cutoff: '10:00', deadline: 30m}, t: {"));
        world.actions().pause(Pauses.Kind.TRIGGER, "u", null, null, "ann");
        snowflake.inject(Fault.error(603));
        world.jumpTo("11:00");

        assertThat(world.state("t")).isEqualTo(State.UNREACHABLE);
        assertThat(missed()).containsExactly(MISSED);
        assertThat(world.why("u").time().missed()).hasSize(1);
    }

    @Test
    void oneThatPassedWithNoLeaderIsJudgedByTheTimeOfTheEvent() {
        world.configure(DUE_AT_11.formatted(""));
        world.clock.set(at("10:30"));
        table.refresh();
        world.clock.set(at("12:00"));
        world.restart();

        assertThat(missed()).containsExactly(MISSED.ended(at("12:00")));
    }

    @Test
    void anIntervalIsExcusedOnceHistoryShowsThatNothingChanged() {
        world.configure(DUE_AT_11.formatted("fire-on: change")).jumpTo("10:01");
        table.refresh(RefreshOutcome.noData());

        world.read().run(Duration.ofHours(4), Duration.ofMinutes(30));

        assertThat(world.landed()).hasSize(1);
        assertThat(missed()).isEmpty();
        assertThat(world.state("t")).isEqualTo(State.BEFORE_CUTOFF);

        world.jump(Duration.ofDays(1));
        assertThat(missed())
                .as("a tick that the data has not reached")
                .singleElement()
                .matches(MissedDeadline::open);

        table.refresh(RefreshOutcome.noData());
        world.read().run(Duration.ofHours(4), Duration.ofMinutes(30));
        assertThat(missed()).singleElement().matches(miss -> !miss.open());
    }

    @Test
    void anUpdateInPlaceThatHistoryFindsAfterTheDeadlineIsLateAndRuns() {
        world.configure(DUE_AT_11.formatted("fire-on: change")).jumpTo("10:01");
        snowflake.lagHistory(Duration.ofMinutes(90));
        table.refresh(RefreshOutcome.updated(1));

        world.read().run(Duration.ofHours(3), Duration.ofMinutes(30));

        assertThat(world.landed("/data/cutoff")).endsWith("2026-05-07T10:00:00.000Z");
        assertThat(missed()).singleElement().matches(miss -> !miss.open());
    }

    @Test
    void aJobIsLateUntilARunOfThatTickSucceeds() {
        world.configure(DUE_AT_11.formatted("first-run: skip")
                        + "jobs: {score: {triggers: t, deadline: 2h, external: {}}}")
                .jumpTo("10:01");
        table.refresh();
        world.read().jumpTo("12:00");
        assertThat(world.why("score").notes())
                .last()
                .asString()
                .startsWith(
                        "Job score is late for t: the cutoff of Thu 2026-05-07 10:00 UTC had no succeeded run by Thu 2026-05-07 12:00 UTC");

        world.jumpTo("12:10")
                .reports()
                .take(new Reports.Report(
                        "score", world.landed("/id").get(0), RunState.SUCCEEDED, "", "", true, "", ""));
        world.read();
        assertThat(missed()).containsExactly(new MissedDeadline("t", "score", at("10:00"), at("12:00"), at("12:10")));
    }

    @Test
    void aLateJobIsExplainedByTheOneBeforeIt() {
        world.configure(
                        DUE_AT_11.formatted("first-run: skip")
                                + "jobs: {train: {triggers: t, worker: {}, timeout: 1d}, score: {triggers: t, after: [train], deadline: 2h, worker: {}}}")
                .jumpTo("10:01");
        table.refresh();
        world.read().jumpTo("12:00");
        assertThat(world.why("score").notes().get(0))
                .contains("score comes after train. The run of train is waiting to start.");

        Claims.Claim claim = world.claims().claim("train", "w").orElseThrow();
        assertThat(world.why("score").notes().get(0)).contains("The run of train began just now, and has not ended.");

        world.reports()
                .take(new Reports.Report("train", claim.event(), RunState.FAILED, claim.key(), "w", true, "", ""));
        assertThat(world.why("score").notes().get(0)).endsWith("The run of train failed.");
        assertThat(world.why("score").nextStep())
                .isEqualTo("Fix the cause, then: landed retry train --event " + claim.event());
    }

    @Test
    void aNewDeadlineOwesNothingForPastTicksAndARemovedOneEndsItsMiss() {
        world.configure("triggers: {t: {tables: db.s.a, cutoff: '10:00'}}").jumpTo("10:30");
        world.configure(DUE_AT_11.formatted("")).jumpTo("11:00");
        assertThat(missed()).isEmpty();

        world.jump(Duration.ofDays(1)).configure("triggers: {t: {tables: db.s.a, cutoff: '10:00'}}");
        assertThat(missed()).singleElement().matches(miss -> !miss.open());
    }

    private List<MissedDeadline> missed() {
        return world.why("t").time().missed();
    }

    private double gauge(String name) {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        Gauges gauges = new Gauges(world.store(), world::config, world.clock, meters);
        gauges.refresh();
        return meters.get(name).tags("trigger", "t", "job_name", "").gauge().value();
    }
}
