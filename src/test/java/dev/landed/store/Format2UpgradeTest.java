package dev.landed.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.text.Words;
import dev.landed.explain.Status;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.simulator.Rows;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.Format2Store;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Starts on the stores in {@code src/test/resources/format-2}, which release 0.2.0 made. Where a daemon could find a
 * trouble anew, the time at which it began shows that it came from the store.
 */
@ParameterizedClass
@EnumSource(Format2Store.Engine.class)
class Format2UpgradeTest {
    private static final String WORKER = "worker-1";
    private static final Duration POLL = Duration.ofSeconds(5);

    @Parameter
    Format2Store.Engine engine;

    private Format2Store old;
    private World world;

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        old = new Format2Store(engine, directory);
        world = old.start();
    }

    @AfterEach
    void stop() {
        old.close();
    }

    @Test
    void runsKeepTheirStates() {
        assertThat(world.runs("export"))
                .extracting(RunReport::state, RunReport::worker)
                .containsExactly(
                        tuple(RunState.SUCCEEDED, WORKER),
                        tuple(RunState.RUNNING, WORKER),
                        tuple(RunState.WAITING, null));
        assertThat(world.runs("train"))
                .extracting(RunReport::state)
                .containsExactly(RunState.SUPERSEDED, RunState.SUPERSEDED, RunState.FAILED);
        assertThat(newestRun("train").message()).contains("out of memory");
    }

    @Test
    void aJobStillWaitsForItsPrerequisite() {
        assertThat(world.runs("publish")).extracting(RunReport::state).containsExactly(RunState.SUCCEEDED);
        assertThat(world.why("publish").jobs()).singleElement().satisfies(job -> {
            assertThat(job.awaited().prerequisites()).containsExactly("export");
            assertThat(job.awaited().event()).isEqualTo(newestRun("export").event());
        });
    }

    @Test
    void aCutoffKeepsTheTicksThatItServed() {
        var why = world.why("revenue");

        assertThat(why.state()).isEqualTo(State.BEFORE_CUTOFF);
        assertThat(why.time().cutoffSince()).isBefore(old.stoppedAt());
        assertThat(why.events()).hasSizeGreaterThan(2);
        assertThat(newestRun("report").state()).isEqualTo(RunState.SUCCEEDED);
        assertThat(why.time().awaitedTick()).isAfter(newestRun("report").queuedAt());
    }

    @Test
    void missedDeadlinesStayOpen() {
        var time = world.why("revenue").time();

        assertThat(time.missed())
                .filteredOn(missed -> missed.open() && missed.tick().equals(time.awaitedTick()))
                .allMatch(missed -> missed.dueAt().isBefore(old.stoppedAt()))
                .extracting(missed -> missed.job())
                .containsExactlyInAnyOrder(null, "report");
    }

    @Test
    void aFailedCheckKeepsItsCount() {
        var why = world.why("customers");

        assertThat(why.state()).isEqualTo(State.CHECK_FAILED);
        assertThat(why.checks()).singleElement().satisfies(check -> {
            assertThat(check.failures()).isOne();
            assertThat(check.asOf()).isBefore(old.stoppedAt());
        });
    }

    @Test
    void incidentsStayOpen() {
        assertThat(world.status().incidents())
                .allMatch(incident -> incident.since().isBefore(old.stoppedAt()))
                .map(incident -> incident.subject() + " " + Words.of(incident.problem()))
                .containsExactlyInAnyOrder(
                        "tables/SHOP.GOLD.REVENUE suspended",
                        "tables/SHOP.GOLD.STOCK stale",
                        "tables/SHOP.GOLD.REFUNDS not-visible",
                        "scopes/SHOP.FINANCE unreachable");
    }

    @Test
    void theRootCauseIsKnownWithoutAnotherRead() {
        var root = world.why("revenue").cause().root();

        assertThat(root.path()).containsExactly("SHOP.BRONZE.PAYMENTS", "SHOP.GOLD.REVENUE");
        assertThat(root.message()).as("the text that quoted a row").isNull();
        assertThat(world.snowflake.journal().statements())
                .isNotEmpty()
                .noneMatch(statement -> statement.sql().contains("REFRESH_HISTORY"));
    }

    @Test
    void faultsKeepTheirStart() {
        assertThat(world.status().faults())
                .allMatch(fault -> fault.since().isBefore(old.stoppedAt()))
                .extracting(Status.Fault::source, Status.Fault::name)
                .containsExactlyInAnyOrder(
                        tuple(Status.Source.SUBSCRIBER, "down"), tuple(Status.Source.SCOPE, "SHOP.FINANCE"));
    }

    @Test
    void pausesStayInForce() {
        Status status = world.status();

        assertThat(status.triggers())
                .filteredOn(trigger -> trigger.pause() != null)
                .extracting(
                        Status.TriggerStatus::name, trigger -> trigger.pause().reason())
                .containsExactly(tuple("products", "A new catalogue"));
        assertThat(status.subscribers())
                .filteredOn(subscriber -> subscriber.pause() != null)
                .extracting(Status.SubscriberStatus::name)
                .containsExactly("resting");
        assertThat(status.jobs())
                .filteredOn(job -> job.pause() != null)
                .extracting(
                        job -> job.name(),
                        job -> Duration.between(job.pause().since(), job.pause().until()))
                .containsExactly(tuple("backup", Duration.ofDays(30)));
        assertThat(world.claims().claim("backup", WORKER)).isEmpty();
    }

    @Test
    void backlogsAreKept() {
        assertThat(backlogs()).containsExactlyInAnyOrder("resting: 2 pending, 0 parked", "down: 1 pending, 2 parked");
    }

    @Test
    void pendingDeliveriesGoOut() {
        List<String> orders =
                world.runs("export").stream().map(RunReport::event).toList();

        old.down.answer(Reply.OK);
        world.actions().resume(Pauses.Kind.SUBSCRIBER, "down", "oncall");
        world.actions().resume(Pauses.Kind.SUBSCRIBER, "resting", "oncall");
        world.jump(POLL);

        assertThat(world.landed("/id")).containsExactly(orders.get(1), orders.get(2));
        assertThat(old.down.requests())
                .map(request -> request.json().get("id").asText())
                .containsOnly(orders.get(2));
        assertThat(backlogs()).containsExactly("down: 0 pending, 2 parked");
    }

    @Test
    void waitingRunsGoOn() {
        List<RunReport> exports = world.runs("export");
        assertThat(world.claims().claim("export", WORKER))
                .as("the running attempt keeps the job's one slot")
                .isEmpty();

        report(exports.get(1), RunState.SUCCEEDED);
        world.actions().resume(Pauses.Kind.JOB, "backup", "oncall");
        String second = exports.get(1).event();
        String third = exports.get(2).event();

        assertThat(List.of("export", "publish", "publish", "archive", "backup"))
                .map(job -> succeed(world.claims().claim(job, WORKER).orElseThrow()))
                .containsExactly(third, second, third, third, third);
    }

    @Test
    void nothingIsSentUntilAnotherDeadlineIsMissed() {
        RunReport running = world.runs("export").get(1);
        Instant deadline = world.why("revenue").time().deadlines().get(0).next();
        while (world.clock.instant().plus(POLL).isBefore(deadline)) {
            report(running, RunState.RUNNING);
            world.jump(POLL);
        }

        // Release 0.2.0 had no alert for these two.
        assertThat(old.pagerDuty.pages())
                .map(FakePagerDuty.Page::summary)
                .containsExactlyInAnyOrder("Subscriber down is failing", "Subscriber down has parked events");
        assertThat(old.slack.messages()).hasSize(2);
        assertThat(world.events()).hasSize(2);

        world.jump(POLL).jump(POLL);
        assertThat(world.events().stream().skip(2)).singleElement().satisfies(event -> {
            assertThat(event.at("/data/problem").asText()).isEqualTo("late");
            assertThat(deadline).isEqualTo(event.at("/data/since").asText());
        });
    }

    @Test
    void everyOpenAlertClosesOnce() {
        mendEverything();

        assertThat(world.events())
                .filteredOn(event -> event.get("type").asText().endsWith(".recovered.v1"))
                .map(event -> (event.get("subject").asText() + " "
                                + event.at("/data/problem").asText() + " "
                                + event.at("/data/job").asText(""))
                        .strip())
                .containsExactlyInAnyOrder(
                        "tables/SHOP.GOLD.REVENUE suspended",
                        "tables/SHOP.GOLD.STOCK stale",
                        "tables/SHOP.GOLD.REFUNDS not-visible",
                        "scopes/SHOP.FINANCE unreachable",
                        "triggers/revenue late",
                        "triggers/revenue late report",
                        "triggers/orders job-failed train",
                        "triggers/orders job-stuck archive",
                        "triggers/customers check-failed",
                        "triggers/returns held");
    }

    @Test
    void everyOpenGroupClosesOnceUnderItsOldKey() {
        mendEverything();

        List<JsonNode> calls = old.pagerDuty.receiver.requests().stream()
                .map(Receiver.Request::json)
                .filter(call -> !call.at("/payload/summary").asText().startsWith("Subscriber down"))
                .toList();
        assertThat(calls).map(call -> call.get("event_action").asText()).containsOnly("resolve");
        assertThat(calls)
                .map(call -> call.get("dedup_key").asText())
                .containsExactlyInAnyOrderElementsOf(old.openPagerDutyKeys());
        assertThat(old.slack.messages())
                .filteredOn(message -> !message.contains("Subscriber down"))
                .hasSameSizeAs(calls)
                .allMatch(message -> message.contains("Recovered"));
    }

    private void mendEverything() {
        world.snowflake.heal();
        world.snowflake.table("shop.bronze.payments").repair().resume();
        world.snowflake.table("shop.gold.refunds").grant();
        world.snowflake.table("shop.gold.customers").refresh(Rows.of("id").with(1));
        List.of("revenue", "stock", "returns")
                .forEach(table -> world.snowflake.table("shop.gold." + table).refresh());
        report(world.runs("export").get(1), RunState.SUCCEEDED);
        world.runActions().retry("train", null, false, "oncall");
        for (int i = 0; i < 24; i++) {
            world.jump(POLL);
            List.of("export", "publish", "train", "archive", "report")
                    .forEach(job -> world.claims().claim(job, WORKER).ifPresent(this::succeed));
        }
    }

    private List<String> backlogs() {
        return world.status().subscribers().stream()
                .filter(one -> one.pending() + one.parked() > 0
                        && !List.of("chat", "oncall").contains(one.name()))
                .map(one -> one.name() + ": " + one.pending() + " pending, " + one.parked() + " parked")
                .toList();
    }

    private RunReport newestRun(String job) {
        List<RunReport> runs = world.runs(job);
        return runs.get(runs.size() - 1);
    }

    /** Returns the id of the event that the run was for. */
    private String succeed(Claims.Claim claim) {
        report(claim.job(), claim.event(), claim.key(), RunState.RUNNING);
        report(claim.job(), claim.event(), claim.key(), RunState.SUCCEEDED);
        return claim.event();
    }

    private void report(RunReport run, RunState state) {
        report(run.job(), run.event(), run.key(), state);
    }

    private void report(String job, String event, String key, RunState state) {
        world.reports().take(new Reports.Report(job, event, state, key, WORKER, true, "", ""));
    }
}
