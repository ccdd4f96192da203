package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.Refusal;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

/** A world with one table, and the moves of a worker. */
abstract class WithWorkers extends InAWorld {
    static final String TRIGGER =
            "triggers: {t: {tables: [db.s.t]}}\nsubscribers: {console: {stdout: {}, events: [landed, runs]}}\n";

    SimulatedTable table;

    /** A {@code store} section, or nothing for SQLite. */
    String store = "";

    @BeforeEach
    void createTable() {
        table = filled("db.s.t");
    }

    /** Starts on these entries of {@code jobs}, or edits them. The first event is made at the start. */
    void jobs(String entries) {
        world.configure(store + TRIGGER + "jobs: {" + entries + "}");
    }

    /** Makes a further event, and returns its id. */
    String refresh() {
        world.clock.advance(Duration.ofSeconds(1));
        table.refresh();
        world.run(World.INTERVAL, Duration.ofSeconds(5));
        return id(world.landed().size());
    }

    String id(int sequence) {
        return world.landed("/id").get(sequence - 1);
    }

    Optional<Claims.Claim> claim(String job) {
        return world.claims().claim(job, "w1");
    }

    /** Claims and confirms. */
    Claims.Claim start(String job) {
        Claims.Claim claim = claim(job).orElseThrow();
        report(claim, RunState.RUNNING);
        return claim;
    }

    /** Runs a job's next attempt to its end, and returns the id of its event. */
    String work(String job, RunState outcome) {
        return report(start(job), outcome).event();
    }

    RunReport report(Claims.Claim claim, RunState state) {
        RunReport run = world.reports()
                .take(new Reports.Report(claim.job(), claim.event(), state, claim.key(), "w1", true, "", ""));
        world.settle();
        return run;
    }

    void assertMustStop(Claims.Claim claim) {
        assertThatThrownBy(() -> report(claim, RunState.RUNNING))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.CONFLICT));
    }

    /** Time passes with the daemon present. */
    void pass(Duration length) {
        world.run(length, Duration.ofSeconds(10));
    }

    List<RunState> states(String job) {
        return world.runs(job).stream().map(RunReport::state).toList();
    }

    RunReport last(String job) {
        List<RunReport> runs = world.runs(job);
        return runs.get(runs.size() - 1);
    }

    /** Each run event as its type and state. */
    List<String> outcomes() {
        return world.events().stream()
                .filter(event -> event.get("type").asText().startsWith("run."))
                .map(event -> event.get("type").asText() + " "
                        + event.at("/data/state").asText())
                .toList();
    }
}
