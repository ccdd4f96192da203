package dev.landed.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.delivery.Queues;
import dev.landed.event.Event;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.Explanations;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import dev.landed.web.RequestChecks;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AlertsTest extends OnCall {
    private static final Rows GOOD = Rows.of("id").with(1);
    private static final String TRIGGER = "triggers: {t: {tables: [{name: db.s.t, stale-after: 1d%s}]%s}}";

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = snowflake.create("db.s.t");
        table.refresh(GOOD);
    }

    @Test
    void aHoldAlertsAfterFifteenMinutesWhichNeitherAnOutageNorARestartCountsAnew() {
        watch(TRIGGER.formatted(", min-rows: 2", ""));
        pass(10);
        snowflake.inject(Fault.error(1003, "down").on("SHOW"));
        pass(1);
        assertThat(world.state("t")).isEqualTo(State.UNREACHABLE);
        snowflake.heal();
        world.restart();
        pass(3);
        assertThat(told()).isEmpty();

        pass(1);
        Explanation why = world.why("t");
        assertThat(alerts()).singleElement().satisfies(alert -> {
            assertThat(alert.get("subject").asText()).isEqualTo("triggers/t");
            assertThat(alert.at("/data/since").asText()).isEqualTo("2026-05-07T09:00:00.000Z");
            assertThat(alert.at("/data/detail").asText()).isEqualTo(why.message());
            assertThat(alert.at("/data/next_step").asText()).isEqualTo(why.nextStep());
            assertThat(alert.at("/data/url").asText()).isEqualTo("https://landed.example.com/ops/why?name=t");
        });

        snowflake.inject(Fault.error(1003, "down").on("SHOW"));
        pass(1);
        assertThat(told()).containsExactly("unhealthy held");
        snowflake.heal();
        table.refresh(GOOD.with(2));
        pass(2);
        assertThat(told()).containsExactly("unhealthy held", "recovered held");
        assertThat(pagerDuty.pages())
                .singleElement()
                .matches(page -> !page.open() && page.summary().equals("t is held"));
    }

    @Test
    void aShortHoldTellsNobodyAndLeavesNoClockRunning() {
        watch(TRIGGER.formatted(", min-rows: 2", ""));
        pass(10);
        table.refresh(GOOD.with(2));
        pass(1);
        table.refresh(GOOD);
        pass(10);

        assertThat(world.state("t")).isEqualTo(State.TOO_FEW_ROWS);
        assertThat(told()).isEmpty();
    }

    @Test
    void aFailedCheckAlertsAtOnceAndStaysOpenThroughRechecksAndErrors() {
        watch(TRIGGER.formatted("", ", checks: [not-null: id], recheck: 1m"));
        for (int round = 0; round < 2; round++) {
            pass(1);
            table.refresh(GOOD.with((Object) null));
            pass(1);
        }
        snowflake.inject(Fault.error(2003, "gone").on("failures_0"));
        table.refresh(GOOD);
        pass(2);
        assertThat(world.state("t")).isEqualTo(State.CHECK_ERROR);
        assertThat(told()).containsExactly("unhealthy check-failed");

        pass(15);
        assertThat(told()).containsExactly("unhealthy check-failed", "unhealthy held");
        snowflake.heal();
        pass(16);
        assertThat(told()).hasSize(4).endsWith("recovered check-failed", "recovered held");
    }

    @Test
    void aFailedCheckHasNotRecoveredWhenItsWindowCloses() {
        table.refresh(GOOD.with((Object) null));
        watch(TRIGGER.formatted("", ", checks: [not-null: id], window: [09:00-09:02, 09:15-10:00]"));
        pass(4);
        table.refresh(GOOD);
        pass(1);
        assertThat(world.state("t")).isEqualTo(State.OUTSIDE_WINDOW);
        assertThat(told()).containsExactly("unhealthy check-failed");

        pass(11);
        assertThat(told()).containsExactly("unhealthy check-failed", "recovered check-failed");
    }

    @Test
    void aCheckThatFailsAfterItsWindowHasClosedAlertsAtOnce() {
        watch(TRIGGER.formatted("", ", checks: [not-null: id], window: 09:00-09:02"));
        world.letCallsLinger();
        snowflake.inject(Fault.slow(MINUTE.multipliedBy(3)).on("failures_0"));
        table.refresh(GOOD.with((Object) null));
        world.read().until(() -> world.state("t") == State.CHECKING);

        world.jump(MINUTE.multipliedBy(3)).until(() -> world.state("t") == State.OUTSIDE_WINDOW);
        world.read();

        assertThat(told()).containsExactly("unhealthy check-failed");
        assertThat(alerts().get(0).at("/data/detail").asText()).contains("counted 1 failure");
    }

    @Test
    void theSubscriberOfANewTriggerHearsThatItsTableIsSuspendedAlready() {
        String first =
                "triggers: {a: {tables: db.s.t}%s}\nsubscribers: {old: {stdout: {}, triggers: a, events: [alerts]}%s}";
        world.configure(first.formatted("", ""));
        table.suspend();
        world.read();

        world.configure(first.formatted(
                ", b: {tables: db.s.t}",
                ", pager: {triggers: b, %s}, own: {stdout: {}, triggers: b, events: [alerts]}"
                        .formatted(pagerDuty.yaml())));
        world.until(() -> pagerDuty.pages().size() == 1);

        assertThat(world.events("tables/DB.S.T")).hasSize(2);
    }

    @Test
    void aParkedPageCannotBeRedeliveredOnceItsGroupHasRecovered() {
        watch(TRIGGER.formatted("", ""));
        pagerDuty.receiver.answer(request -> request.body().contains("is suspended")
                ? Reply.status(400).text("{\"status\":\"invalid event\"}")
                : Reply.status(202));
        table.suspend();
        world.read().until(() -> parked() == 1);

        pagerDuty.receiver.answer(Reply.status(202));
        table.resume();
        world.read().read().until(() -> parked() == 0);

        assertThat(pagerDuty.pages()).isEmpty();
        assertThat(world.read().problems(ProblemKind.PARKED)).isEmpty();
    }

    @Test
    void moreAlertsThanABatchAreOneMessageAndOneRecovery() {
        List<SimulatedTable> tables = IntStream.range(0, Integer.getInteger("tables", 1_100))
                .mapToObj(
                        i -> snowflake.create("db.many" + i / 5_000 + ".t" + i).alter("target_lag", "7 days"))
                .toList();
        tables.forEach(SimulatedTable::refresh);
        world.configure(
                "triggers: {t: {each: db.many*.*, fire-on: refresh, first-run: skip, cutoff: '10:00', deadline: 1h}}\nsubscribers: {pager: {"
                        + pagerDuty.yaml() + "}}");

        world.jumpTo("11:00").until(() -> pagerDuty.pages().size() == 1);
        assertThat(world.problems(ProblemKind.LATE)).hasSameSizeAs(tables).allMatch(late -> late.event() != null);

        tables.forEach(SimulatedTable::refresh);
        pass(1);
        assertThat(world.problems(ProblemKind.LATE)).isEmpty();
        world.until(() -> !pagerDuty.pages().get(0).open());
        assertThat(pagerDuty.pages())
                .singleElement()
                .satisfies(page -> assertThat(page.triggers()).hasSize(1));
    }

    private long parked() {
        return world.store().read(tx -> new Queues(tx).backlog("pager").parked());
    }

    @Test
    void aFailedCheckRecoversWithAnEventThoughTheNextRoundBeginsAtOnce() {
        table.refresh(GOOD.with((Object) null));
        watch(TRIGGER.formatted("", ", checks: [not-null: id], recheck: 1m"));
        pass(1);
        world.letCallsLinger();
        snowflake.inject(Fault.slow(MINUTE.multipliedBy(2)).on("failures_0"));
        for (int refreshes = 0; refreshes < 2; refreshes++) {
            table.refresh(GOOD);
            world.read();
        }

        world.jump(MINUTE.multipliedBy(2)).until(() -> world.landed().size() == 1);
        world.read();

        assertThat(world.state("t")).isEqualTo(State.CHECKING);
        assertThat(world.why("t").since())
                .isEqualTo(Instant.parse(world.landed("/time").get(0)));
        assertThat(told()).containsExactly("unhealthy check-failed", "recovered check-failed");
    }

    @Test
    void oneTableThatCannotBeReadIsHeldThoughItsScopeHasNoIncident() {
        snowflake.create("db.s.\"B\0D\"").refresh(GOOD);
        table.alter("target_lag", "1 day");
        watch("triggers: {gold: {each: db.s.*, fire-on: refresh}}");
        pass(14);
        assertThat(told()).isEmpty();

        pass(2);
        assertThat(told()).containsExactly("unhealthy held");
        assertThat(alerts().get(0).at("/data/detail").asText()).contains("a character that is not text");
        assertThat(world.status().incidents()).isEmpty();
    }

    @Test
    void anAlertCanBeLookedUpByItsIdAndIsNoEventOfATriggerNamedTriggers() {
        watch("triggers: {triggers: {tables: [{name: db.s.t, stale-after: 1d, min-rows: 2}]}}");
        pass(16);
        table.refresh(GOOD.with(2));
        pass(1);
        Explanations explanations = new Explanations(world.store(), world::config, world.clock);

        assertThat(alerts())
                .extracting(alert -> explanations
                        .event(RequestChecks.eventId(alert.get("id").asText()))
                        .what())
                .containsExactly("held", "no longer held");
        assertThat(explanations.events("triggers", null, 10).events())
                .extracting(EventReport::type)
                .containsExactly(Event.LANDED);
    }

    @Test
    void aJobIsStuckWithoutAWorkerAndThenFailedUntilALaterRunSucceeds() {
        watch(TRIGGER.formatted("", "")
                + "\njobs: {train: {triggers: [t], worker: {}}, score: {triggers: [t], worker: {}, after: [train]}}");
        pass(14);
        assertThat(told()).isEmpty();
        pass(2);
        world.clock.advance(MINUTE);
        world.restart();
        pass(2);
        assertThat(told()).containsExactly("unhealthy job-stuck");
        assertThat(slack.messages())
                .singleElement()
                .asString()
                .contains("Job train of t is stuck", "This holds up score.", "landed-exec --job train");

        work(RunState.FAILED);
        assertThat(told()).containsExactly("unhealthy job-stuck", "unhealthy job-failed", "recovered job-stuck");
        assertThat(alerts().get(1).at("/data/detail").asText()).contains("out of memory");

        table.refresh(GOOD);
        pass(1);
        assertThat(told()).hasSize(3);
        work(RunState.SUCCEEDED);
        assertThat(told()).hasSize(4).endsWith("recovered job-failed");
        assertThat(pagerDuty.pages()).hasSize(2).noneMatch(FakePagerDuty.Page::open);
    }

    @Test
    void aMissThatHasAlreadyEndedIsStillToldOnce() {
        watch(TRIGGER.formatted("", ", cutoff: '09:10', deadline: 10m"));
        world.clock.set(World.at("09:30"));
        table.refresh(GOOD);
        world.restart();
        pass(1);
        world.restart();
        pass(1);

        assertThat(told()).containsExactly("unhealthy late", "recovered late");
        assertThat(slack.messages()).hasSize(2);
        assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());
    }

    @Test
    void aNewSubscriberHearsOnceOfWhatIsOpenEvenPastTheRetention() {
        String triggers = "store: {retention: 5m}\ntriggers: {t: {tables: [{name: db.s.t, min-rows: 2}]}}\n";
        world.configure(triggers);
        pass(20);
        try (Receiver first = Receiver.start();
                Receiver second = Receiver.start();
                Receiver other = Receiver.start()) {
            String one = "subscribers: {first: {events: [alerts], http: {url: '" + first.url() + "'}}";
            world.configure(triggers + one + "}");
            pass(10);
            world.configure(triggers + one + ", second: {events: [alerts], http: {url: '" + second.url()
                    + "'}}, other: {events: [alerts], triggers: ['x*'], http: {url: '" + other.url() + "'}}}");
            world.restart();
            pass(1);

            assertThat(first.requests())
                    .extracting(request -> request.json().at("/data/problem").asText())
                    .containsExactlyInAnyOrder("stale", "held");
            assertThat(second.requests())
                    .extracting(Receiver.Request::body)
                    .containsExactlyInAnyOrderElementsOf(first.requests().stream()
                            .map(Receiver.Request::body)
                            .toList());
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void removingATriggerClosesItsAlerts() {
        watch(TRIGGER.formatted(", min-rows: 2", ""));
        pass(16);
        watch("triggers: {other: {tables: [{name: db.s.t, stale-after: 1d}]}}");
        pass(1);

        assertThat(told()).containsExactly("unhealthy held", "removed held");
        assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());
    }

    @Test
    void aTeamsBrokenFileIsOneMessageAndAFrozenTeamLosesNoAlert() {
        String good =
                "triggers: {ml-a: {tables: db.s.t}, ml-b: {tables: db.s.t}}\njobs: {ml-job: {triggers: ml-a, worker: {}}}";
        table.alter("target_lag", "1 day");
        world.write("teams/ml/a.yaml", good);
        watch("include: [{path: teams/ml/*.yaml, prefix: ml-}]");
        pass(16);
        assertThat(told()).containsExactly("unhealthy job-stuck");

        world.write("teams/ml/a.yaml", "triggers: [").restartFromFiles();
        pass(16);
        assertThat(told()).containsExactly("unhealthy job-stuck", "unhealthy team-broken");
        assertThat(slack.messages()).hasSize(2).last().asString().contains("team ml- are broken");

        world.write("teams/ml/a.yaml", good);
        pass(1);

        assertThat(told()).hasSize(3).endsWith("recovered team-broken");
    }

    private void work(RunState outcome) {
        Claims.Claim claim = world.claims().claim("train", "w1").orElseThrow();
        for (RunState state : List.of(RunState.RUNNING, outcome)) {
            world.reports()
                    .take(new Reports.Report(
                            "train", claim.event(), state, claim.key(), "w1", true, "out of memory", ""));
        }
        pass(1);
    }
}
