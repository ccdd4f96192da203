package dev.landed.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.explain.ProblemReport;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What people are told when trouble is brief, goes on for long, or is given up. */
class TrueAlertsTest extends OnCall {
    private static final String PLAIN = "triggers: {t: {tables: db.s.t}}\n";

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "7 days");
    }

    @Test
    void aPauseIsNotWordedAsARecovery() {
        table.refresh(Rows.of("id").with((Object) null));
        watch("triggers: {t: {tables: db.s.t, checks: [not-null: id]}}");
        world.actions().pause(Pauses.Kind.TRIGGER, "t", null, null, "ana");
        pass(1);

        assertThat(slack.messages())
                .hasSize(2)
                .last()
                .asString()
                .startsWith("⚪ Paused after")
                .doesNotContain("Recovered");
    }

    @Test
    void aFailureThatIsOverBeforeTheNextLookIsStillTold() {
        watch(PLAIN + "jobs: {train: {triggers: t, catch-up: all, worker: {}}}");
        table.refresh();
        world.read();

        work("train", RunState.FAILED);
        work("train", RunState.SUCCEEDED);
        pass(1);

        assertThat(told()).containsExactly("unhealthy job-failed", "recovered job-failed");
        assertThat(slack.messages().get(0)).contains("out of memory");
    }

    @Test
    void subjectsThatStayLateAreOneIncidentThatCountsThem() {
        IntStream.range(0, 20).forEach(i -> filled("db.many.t" + i).alter("target_lag", "7 days"));
        watch("triggers: {t: {each: db.many.*, fire-on: refresh, cutoff: '0 * * * *', deadline: 10m}}");

        world.jump(Duration.ofHours(3)).run(Duration.ofHours(5), Duration.ofMinutes(30));

        assertThat(pagerDuty.pages())
                .singleElement()
                .satisfies(page -> assertThat(page.summary()).isEqualTo("20 subjects are late"));
        assertThat(slack.messages()).hasSize(1);
    }

    @Test
    void aFailedJobAmongManyLayersNamesThoseAfterIt() {
        StringBuilder jobs = new StringBuilder("jobs:\n  alone: {triggers: t, worker: {}}\n");
        for (int layer = 0; layer < 40; layer++) {
            String before = layer == 0 ? "" : "a%1$d, b%1$d, c%1$d".formatted(layer - 1);
            for (String name : List.of("a", "b", "c")) {
                jobs.append("  %s%d: {triggers: t, worker: {}, after: [%s]}\n".formatted(name, layer, before));
            }
        }
        watch(PLAIN + jobs);

        work("alone", RunState.FAILED);
        work("a0", RunState.FAILED);
        world.read();

        assertThat(alerts()).map(alert -> alert.at("/data/holds_up").size()).containsExactly(0, 39 * 3);
    }

    @Test
    void aDownstreamTableThatHasStoppedIsStaleAfterTwiceItsLongestGap() {
        table.alter("target_lag", "DOWNSTREAM");
        watch(PLAIN);
        for (int gap : List.of(20, 10, 15)) {
            world.jump(MINUTE.multipliedBy(gap));
            table.refresh();
            world.read();
        }

        pass(39);
        assertThat(world.listed()).isEmpty();
        pass(3);

        assertThat(slack.messages()).singleElement().asString().contains("DB.S.T is stale");
    }

    @Test
    void aTeamHearsOnlyOfItsOwnSubscribers() {
        try (Receiver down = Receiver.start().answer(Reply.status(500))) {
            world.write(
                    "teams/a.yaml",
                    "triggers: {ml-t: {tables: db.s.t}}\nsubscribers: {ml-own: {stdout: {}, events: [alerts]}}");
            world.configure(PLAIN + "include: [{path: teams/*.yaml, prefix: ml-}]\nsubscribers: {hook: {http: {url: '"
                    + down.url() + "'}}}");
            pass(6);

            assertThat(world.listed())
                    .singleElement()
                    .matches(problem -> problem.alert() && problem.name().equals("hook"));
            assertThat(world.events()).isEmpty();
        }
    }

    @Test
    void removingAPagerDutySubscriberResolvesItsIncidents() {
        watch(PLAIN);
        table.suspend();
        pass(1);

        world.configure(PLAIN);
        pass(10);

        assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());
        assertThat(world.listed()).map(ProblemReport::kind).containsExactly(ProblemKind.SUSPENDED);
    }

    @Test
    void aScratchTableThatWasDroppedCanBeDismissed() {
        SimulatedTable scratch = filled("db.s.scratch");
        watch("triggers: {gold: {each: db.s.*, fire-on: refresh}}");
        scratch.drop();
        pass(3);
        assertThat(world.listed())
                .singleElement()
                .satisfies(problem ->
                        assertThat(problem.nextStep()).endsWith("landed dismiss DB.S.SCRATCH --reason TEXT"));

        world.dismiss("db.s.scratch", null, IntervalRange.ALL);
        pass(5);

        world.term().renew();
        assertThat(world.status().severity()).isEqualTo(Severity.OK);
        assertThat(slack.messages()).hasSize(2).last().asString().contains("Dismissed after");
    }

    @Test
    void whatIsStillHappeningCannotBeDismissed() {
        watch(PLAIN);
        table.drop();
        pass(3);

        assertThatThrownBy(() -> world.dismiss("db.s.t", null, IntervalRange.ALL))
                .hasMessageContaining("still happening");
        assertThatThrownBy(() -> world.dismiss("other", null, IntervalRange.ALL))
                .hasMessageContaining("nothing to dismiss");
    }

    @Test
    void aJobBehindACancelledRunIsToldAndCanBeDismissed() {
        watch(PLAIN + "jobs: {train: {triggers: t, worker: {}}, score: {triggers: t, worker: {}, after: train}}");
        world.runActions().cancel("train", null, "ana");
        pass(16);

        world.dismiss("t", "score", IntervalRange.ALL);
        pass(1);

        assertThat(told()).containsExactly("unhealthy job-stuck", "dismissed job-stuck");
        assertThat(world.why("t").timeline())
                .anyMatch(entry -> entry.what().equals("dismiss")
                        && entry.detail().endsWith("not needed")
                        && "oncall".equals(entry.actor()));
    }

    @Test
    void aJobThatFailedOnASnapshotOfATableSinceRepairedIsAdvisedToFire() {
        table.refresh(Rows.of("id").with(1));
        watch(
                "triggers: {t: {tables: db.s.t, snapshot: true, min-interval: 1d}}\njobs: {train: {triggers: t, worker: {}}}");
        work("train", RunState.FAILED);
        assertThat(world.read().why("t").nextStep()).contains("landed retry train");

        table.refresh(Rows.of("id").with(2));

        assertThat(world.read().why("t").nextStep()).endsWith("landed fire t");
    }

    @Test
    void aClockThatWasADayAheadLeavesNothingBehind() {
        world.configure(
                "triggers: {t: {tables: db.s.t, cutoff: '0 * * * *', deadline: 10m}, u: {tables: db.s.t, min-interval: 1m}}");
        world.clock.advance(MINUTE);
        table.refresh();
        world.snowflakeAhead = Duration.ofDays(-1);
        world.jump(Duration.ofDays(1)).jump(Duration.ofSeconds(8));
        assertThat(world.problems(ProblemKind.LATE)).isNotEmpty();

        world.snowflakeAhead = Duration.ZERO;
        world.jumpTo("09:02").jumpTo("09:04");
        assertThat(world.listed()).isEmpty();
        int before = world.events("u").size();
        table.refresh();
        world.read().jumpTo("10:11");

        assertThat(world.events("u")).hasSize(before + 1);
        assertThat(world.problems(ProblemKind.LATE))
                .singleElement()
                .matches(late -> late.event() != null && late.since().equals(World.at("10:10")));
    }

    @Test
    void aClockThatIsSetBackHoldsUpNoAlert() {
        world.snowflakeAhead = Duration.ofHours(-1);
        world.clock.set(World.at("10:00"));
        watch(PLAIN);

        world.snowflakeAhead = Duration.ZERO;
        world.jumpTo("09:01");
        table.suspend();
        pass(1);

        assertThat(pagerDuty.pages()).map(FakePagerDuty.Page::summary).containsExactly("DB.S.T is suspended");
    }

    @Test
    void dataThatLooksTooOldByTheClocksAloneComesWithAWordOfThem() {
        watch("triggers: {t: {tables: [{name: db.s.t, max-age: 5m}]}}");
        world.clock.advance(Duration.ofMinutes(20));
        world.snowflakeAhead = Duration.ofMinutes(-10);
        table.refresh();
        pass(1);

        assertThat(world.state("t")).isEqualTo(State.TOO_OLD);
        assertThat(world.why("t").notes()).singleElement().asString().contains("10m ahead of Snowflake's");
    }

    private void work(String job, RunState outcome) {
        Claims.Claim claim = world.claims().claim(job, "w1").orElseThrow();
        world.reports()
                .take(new Reports.Report(job, claim.event(), outcome, claim.key(), "w1", true, "out of memory", ""));
    }
}
