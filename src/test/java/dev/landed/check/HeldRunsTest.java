package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.job.RunState;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Rows;
import dev.landed.store.Pauses;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that waits while its trigger is paused, or while newer rows are bad. */
class HeldRunsTest extends WithOrders {

    /** A {@code store} section, or nothing for SQLite. */
    String store = "";

    private void train(String keys) {
        orders.alter("target_lag", "1 day");
        world.configure(store + "subscribers: {console: {stdout: {}, events: [landed, alerts]}}\n"
                + "triggers: {job: {tables: [db.s.orders], recheck: 1s, " + keys + "}}\n"
                + "jobs: {train: {triggers: job, worker: {}}}");
    }

    private boolean starts() {
        return world.claims().claim("train", "w").isPresent();
    }

    private String first() {
        return world.landed("/id").get(0);
    }

    private void pause() {
        world.jump(Duration.ofSeconds(1)).actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "ana");
        world.jump(Duration.ofSeconds(1));
    }

    @Test
    void doesNotStartWhileItsTriggerIsPaused() {
        train("snapshot: true");
        pause();
        world.run(Duration.ofMinutes(20), Duration.ofMinutes(1));
        assertThat(starts()).isFalse();
        assertThat(world.runs("train").get(0).message()).isEqualTo("It waits because its trigger is paused.");

        world.actions().resume(Pauses.Kind.TRIGGER, "job", "ana");
        assertThat(world.read().listed()).isEmpty();
        assertThat(starts()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"'checks: [not-null: id]', check-failed", "max-row-drop: 10%, shrunk"})
    void doesNotStartWhileNewerRowsAreBad(String keys, String state) {
        train(keys);
        land(Rows.of("id", "status").with(null, "new"));
        world.run(Duration.ofMinutes(20), Duration.ofMinutes(1));
        assertThat(world.runs("train").get(0).message())
                .isEqualTo("It waits because its subject is held as " + state + ".");
        snowflake.inject(Fault.error(630).times(1));
        assertThat(world.read().state("job")).isEqualTo(State.UNREACHABLE);
        assertThat(starts()).isFalse();

        land(GOOD);
        assertThat(world.read().listed()).isEmpty();
        assertThat(world.events())
                .extracting(event -> event.at("/data/problem").asText())
                .doesNotContain("job-stuck");
        assertThat(starts()).isTrue();
    }

    @Test
    void startsOnItsOwnSnapshotIfTheTriggerSaysThatJobsReadIt() {
        train(NOT_NULL + ", snapshot: true");
        land(NULL_ID);

        assertThat(world.state("job")).isEqualTo(State.CHECK_FAILED);
        assertThat(starts()).isTrue();
    }

    @Test
    void aRetryOntoBadRowsNeedsForce() {
        train(NOT_NULL);
        world.work("train", RunState.FAILED, "");
        land(NULL_ID);

        assertThatThrownBy(() -> world.runActions().retry("train", null, false, "ana"))
                .hasMessageContainingAll("job is held as check-failed", "--force");
        world.runActions().retry("train", null, true, "ana");
        assertThat(starts()).isTrue();
    }

    @Test
    void aRerunDuringAPauseNeedsForce() {
        train("");
        world.work("train", RunState.SUCCEEDED, "");
        pause();

        assertThatThrownBy(() -> world.actions().rerun(first(), List.of(), false, "ana"))
                .hasMessageContainingAll("is paused", "--force");
        world.actions().rerun(first(), List.of(), true, "ana");
        assertThat(starts()).isTrue();
    }

    @Test
    void aRerunWaitsForAHoldThatCameAfterIt() {
        train(NOT_NULL);
        world.work("train", RunState.SUCCEEDED, "");
        world.actions().rerun(first(), List.of(), true, "ana");
        land(NULL_ID);

        assertThat(starts()).isFalse();
    }

    @Test
    void aRerunOverANewerSuccessNeedsForce() {
        train("");
        world.work("train", RunState.SUCCEEDED, "");
        String repeat = world.actions().rerun(first(), List.of(), false, "ana").id();
        world.work("train", RunState.SUCCEEDED, "");
        land(GOOD.with(3, "new"));
        world.work("train", RunState.SUCCEEDED, "");

        for (String id : List.of(first(), repeat)) {
            assertThatThrownBy(() -> world.actions().rerun(id, List.of(), false, "ana"))
                    .hasMessageContaining("older results over newer ones");
            assertThat(world.explanations().event(id).rerunNeedsForce()).startsWith("A newer run of train");
        }
        assertThat(starts()).isFalse();
        world.actions().rerun(first(), List.of("console"), false, "ana");
        world.actions().rerun(first(), List.of(), true, "ana");
        assertThat(starts()).isTrue();
    }

    @Test
    void theRunOfAForcedEventStartsThoughTheHoldGoesOn() {
        train(NOT_NULL);
        world.work("train", RunState.SUCCEEDED, "");
        land(Rows.of("id", "status"));
        world.fire("job", true);

        assertThat(world.state("job")).isEqualTo(State.TOO_FEW_ROWS);
        assertThat(starts()).isTrue();
    }
}
