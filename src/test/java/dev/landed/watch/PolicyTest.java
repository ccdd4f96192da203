package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Throttles, limits, pauses and edits, across restarts. */
class PolicyTest extends InAWorld {

    @Test
    void aThrottleSendsTheLastUpdateOnTimeAfterARestart() {
        SimulatedTable fast = snowflake.create("db.s.fast");
        world.configure(
                "poll: {mode: fixed, interval: 59s}\ntriggers: {job: {tables: [db.s.fast], min-interval: 45m}}");
        for (int minute = 0; minute <= 30; minute++) {
            world.clock.set(World.at("10:00").plus(Duration.ofMinutes(minute)));
            fast.refresh();
            world.settle();
        }
        world.jumpTo("10:40").restart().jumpTo("10:44:59");
        assertThat(world.state("job")).isEqualTo(State.THROTTLED);

        long statements = snowflake.journal().usage().statements();
        world.jumpTo("10:45");
        assertThat(snowflake.journal().usage().statements())
                .as("the timer fires it, not a read")
                .isEqualTo(statements);
        assertThat(world.landed("/time")).containsExactly("2026-05-07T10:00:00.000Z", "2026-05-07T10:45:00.000Z");
        assertThat(world.landed("/data/tables/0/data_timestamp")).endsWith("2026-05-07T10:30:00.000Z");
    }

    @Test
    void whenAllWaitsForTheLastTableAcrossARestart() {
        List<SimulatedTable> tables =
                IntStream.range(0, 16).mapToObj(i -> filled("db.s.t" + i)).toList();
        world.configure("triggers: {job: {when: all, first-run: skip, tables: %s}}"
                .formatted(tables.stream().map(SimulatedTable::name).toList()));
        tables.subList(0, 15).forEach(SimulatedTable::refresh);
        world.read();
        tables.get(0).refresh();
        world.read().restart();
        assertThat(world.landed()).isEmpty();
        assertThat(world.subjectState("job").blockers()).containsExactly("DB.S.T15");

        tables.get(15).refresh();
        world.read();
        assertThat(world.landed()).hasSize(1);
        assertThat(world.landed().get(0).findValuesAsText("advanced"))
                .hasSize(16)
                .containsOnly("true");
    }

    @Test
    void aRequiredTableGatesAndNeverFires() {
        SimulatedTable main = filled("db.s.main");
        SimulatedTable side = filled("db.s.side");
        world.configure(
                "triggers: {job: {tables: [db.s.main], requires: [{name: db.s.side, max-age: 5m}], labels: {team: growth}}}");
        side.refresh();
        assertThat(world.read().landed()).hasSize(1);

        world.jump(Duration.ofMinutes(6));
        main.refresh();
        assertThat(world.read().state("job")).isEqualTo(State.TOO_OLD);
        side.refresh();
        assertThat(world.read().landed("/data/labels/team")).containsExactly("growth", "growth");
    }

    @Test
    void aPausedTriggerFiresOnceWithTheNewestVersionWhenResumed() {
        SimulatedTable table = filled("db.s.t");
        world.configure("triggers: {job: {tables: [db.s.t]}}");
        world.actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "oncall");
        table.refresh();
        world.read().restart();
        Instant newest = table.refresh();
        assertThat(world.read().state("job")).isEqualTo(State.PAUSED);

        world.actions().resume(Pauses.Kind.TRIGGER, "job", "oncall");
        world.jump(Duration.ofSeconds(1));
        assertThat(world.landed("/data/tables/0/data_timestamp"))
                .hasSize(2)
                .last()
                .extracting(Instant::parse)
                .isEqualTo(newest);
        assertThat(world.store().<List<Timeline.Entry>>read(tx -> tx.timeline().about(Timeline.aboutTrigger("job"), 9)))
                .extracting(Timeline.Entry::what, Timeline.Entry::actor)
                .containsExactly(tuple("resume", "oncall"), tuple("pause", "oncall"));
    }

    @Test
    void reorderingTablesAndEditingLabelsMakesNoEvent() {
        filled("db.s.a");
        filled("db.s.b");
        world.configure("triggers: {job: {tables: [db.s.a, db.s.b], labels: {v: '1'}}}");
        world.configure("triggers: {job: {tables: [DB.S.B, 'db.s.\"A\"'], labels: {v: '2'}}}")
                .read()
                .restart()
                .read();
        assertThat(world.landed()).hasSize(1);
    }

    @Test
    void anAddedTableJoinsAsItIsUnlessItHasYetToLand() {
        filled("db.s.a");
        SimulatedTable elsewhere = filled("other.s.b");
        SimulatedTable unfilled = snowflake.create("db.s.c");
        world.configure("triggers: {job: {tables: [db.s.a]}}");

        assertThat(world.configure("triggers: {job: {tables: [other.s.b]}}")
                        .read()
                        .landed())
                .hasSize(1);
        elsewhere.refresh();
        assertThat(world.read().landed()).hasSize(2);

        world.configure("triggers: {job: {tables: [other.s.b, db.s.c]}}");
        unfilled.refresh();
        assertThat(world.read().landed()).hasSize(3);
    }

    @Test
    void aRemovedTriggerKeepsItsCursorAndARenamedOneIsNew() {
        filled("db.s.a");
        world.configure("triggers: {job: {tables: [db.s.a]}}").configure("triggers: {renamed: {tables: [db.s.a]}}");
        assertThat(world.store().<List<String>>read(tx -> new Subjects(tx).names()))
                .containsExactly("renamed");

        world.configure("triggers: {job: {tables: [db.s.a]}}");
        assertThat(world.landed("/subject")).containsExactly("job", "renamed");
    }

    @Test
    void aPauseTooShortToBeNoticedStillReleasesWhatItHeld() {
        SimulatedTable brief = filled("db.s.brief");
        world.configure("triggers: {job: {tables: [db.s.brief]}}").jump(World.INTERVAL.minusMillis(100));
        world.actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "oncall");
        brief.refresh();
        assertThat(world.jump(Duration.ofMillis(100)).state("job")).isEqualTo(State.PAUSED);

        world.actions().resume(Pauses.Kind.TRIGGER, "job", "oncall");

        assertThat(world.jump(Duration.ofSeconds(1)).landed()).hasSize(2);
    }
}
