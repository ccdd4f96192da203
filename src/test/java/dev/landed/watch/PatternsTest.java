package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.State;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PatternsTest extends InAWorld {

    @Test
    void anEmptyStoreSkipsOrFiresThousandsOfTablesOnce() {
        IntStream.range(0, 3_000).forEach(i -> filled("db.s.t" + i));
        world.configure("""
                triggers:
                  quiet: {each: db.s.*, fire-on: refresh, first-run: skip}
                  loud: {each: db.s.*, fire-on: refresh}
                """);
        assertThat(world.landed("/data/trigger")).hasSize(3_000).containsOnly("loud");
        assertThat(Set.copyOf(world.landed("/subject"))).hasSize(3_000);

        assertThat(world.restart().read().landed()).hasSize(3_000);
    }

    @Test
    void aTableThatAppearsAfterTheBaselineFiresWhenItLands() {
        filled("db.s.old");
        SimulatedTable unfilled = snowflake.create("db.s.unfilled");
        world.configure("triggers: {gold: {each: db.*.*, exclude: [db.s.tmp_*], fire-on: refresh, first-run: skip}}");

        filled("db.later.t");
        filled("db.s.tmp_1");
        filled("db.s.\"model__dbt_tmp\"");
        unfilled.refresh();
        world.restart();

        assertThat(world.landed("/subject")).containsExactlyInAnyOrder("gold/DB.LATER.T", "gold/DB.S.UNFILLED");
        assertThat(world.landed("/data/reason")).containsOnly("advanced");
    }

    @Test
    void theBaselineWaitsForEveryScope() {
        filled("a.s.t");
        filled("broken.s.t");
        snowflake.inject(Fault.error(630).on("broken"));
        world.configure("triggers: {gold: {each: [a.s.*, broken.s.*], fire-on: refresh, first-run: skip}}");
        assertThat(world.state("gold")).isEqualTo(State.UNREACHABLE);

        snowflake.heal();
        assertThat(world.read().landed()).isEmpty();
        assertThat(world.store().<List<String>>read(tx -> new Subjects(tx).namesIn(State.WAITING)))
                .containsExactly("gold/A.S.T", "gold/BROKEN.S.T");
    }

    @Test
    void aPatternThatMatchesNothingIsNotSilent() {
        filled("db.s.a1");
        world.configure("triggers: {gold: {each: [db.s.a*, db.s.b*], fire-on: refresh}}");
        assertThat(world.state("gold")).isEqualTo(State.NOT_VISIBLE);
        assertThat(world.subjectState("gold").blockers()).containsExactly("DB.S.B*");

        filled("db.s.b1");
        assertThat(world.read().store().<List<String>>read(tx -> new Subjects(tx).names()))
                .containsExactly("gold/DB.S.A1", "gold/DB.S.B1");
    }

    @Test
    void anAbsentTableLeavesTheListingsAfterTheRetentionAndKeepsItsCursor() {
        filled("db.s.stays");
        SimulatedTable leaves = filled("db.s.leaves");
        world.configure("store: {retention: 1h}\ntriggers: {gold: {each: db.s.*, fire-on: refresh}}");
        leaves.revoke();
        world.read().jump(Duration.ofMinutes(59)).restart();
        assertThat(world.state("gold/DB.S.LEAVES")).isEqualTo(State.NOT_VISIBLE);

        world.jump(Duration.ofMinutes(2));
        assertThat(world.store().<List<String>>read(tx -> new Subjects(tx).names()))
                .containsExactly("gold/DB.S.STAYS");

        leaves.grant();
        assertThat(world.read().state("gold/DB.S.LEAVES")).isEqualTo(State.WAITING);
        assertThat(world.landed()).hasSize(2);
    }

    @Test
    void tablesThatAGrantRevealsJoinInSilenceButNewOnesAndAWiderPatternFire() {
        List<SimulatedTable> hidden = IntStream.range(0, 50)
                .mapToObj(i -> filled("db.s.t" + i).revoke())
                .toList();
        filled("db.s.excluded");
        filled("db.other.t");
        world.clock.advance(Duration.ofSeconds(1));
        world.configure("triggers: {gold: {each: db.s.*, exclude: [db.s.excluded], fire-on: refresh, first-run: skip}}")
                .read();

        hidden.forEach(SimulatedTable::grant);
        assertThat(world.restart().landed()).isEmpty();
        assertThat(world.status().states()).containsExactly(Map.entry(State.WAITING, 50));

        filled("db.s.young");
        hidden.get(0).refresh();
        world.configure("triggers: {gold: {each: db.*.*, fire-on: refresh, first-run: skip}}")
                .read();
        assertThat(world.landed("/subject"))
                .containsExactlyInAnyOrder("gold/DB.S.T0", "gold/DB.S.YOUNG", "gold/DB.S.EXCLUDED", "gold/DB.OTHER.T");
    }
}
