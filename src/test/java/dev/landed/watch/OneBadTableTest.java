package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.explain.Explanation;
import dev.landed.problem.Severity;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is wrong with one subject holds that subject, and no other. */
class OneBadTableTest extends InAWorld {
    private static final String TRIGGERS = "triggers: {gold: {each: db.s.*, fire-on: refresh}}";

    @ParameterizedTest
    @ValueSource(strings = {"not json", "[]", "{\"DB.S.BAD\":{\"version\":\"x\"}}", "{\"no name\":{}}"})
    void aDamagedCursorHoldsItsSubjectAsBrokenUntilItIsRepaired(String damage) {
        SimulatedTable bad = filled("db.s.bad");
        SimulatedTable good = filled("db.s.good");
        world.configure(TRIGGERS);
        world.sql("UPDATE cursors SET marks = '" + damage + "' WHERE subject = 'gold/DB.S.BAD'");

        world.clock.advance(Duration.ofSeconds(1));
        bad.refresh();
        good.refresh();
        world.read();

        assertThat(world.events("gold/DB.S.GOOD")).hasSize(2);
        assertThat(world.events("gold/DB.S.BAD")).hasSize(1);
        Explanation why = world.why("gold/DB.S.BAD");
        assertThat(why.state()).isEqualTo(State.BROKEN);
        assertThat(why.message()).contains("cursors table cannot be read").doesNotContain("Snowflake");
        assertThat(world.status().states()).containsEntry(State.BROKEN, 1).containsEntry(State.WAITING, 1);
        assertThat(world.status().severity()).isEqualTo(Severity.PROBLEM);

        world.sql(why.nextStep().substring(why.nextStep().indexOf("UPDATE")));
        assertThat(world.jump(Duration.ofMinutes(1)).state("gold/DB.S.BAD")).isEqualTo(State.WAITING);
        bad.refresh();
        assertThat(world.read().events("gold/DB.S.BAD"))
                .last()
                .matches(event -> event.get("sequence").asLong() == 2);
    }

    @Test
    void rowsThatTheNextReadWritesAgainMayBeDamaged() {
        SimulatedTable table = filled("db.s.t");
        world.configure(TRIGGERS);
        world.sql("UPDATE subjects SET blockers = '{'");
        world.sql("UPDATE sightings SET recent = 'x'");
        world.sql(
                "INSERT INTO subjects (name, trigger_name, state, since, blockers) VALUES ('gold/no name', 'gold', 'waiting', 0, '[]')");

        world.clock.advance(Duration.ofSeconds(1));
        table.refresh();

        assertThat(world.restart().landed()).hasSize(2);
        assertThat(world.status().states()).containsExactly(Map.entry(State.WAITING, 1));
        assertThat(world.why("gold/DB.S.T").state()).isEqualTo(State.WAITING);
    }

    @Test
    void aNameThatCannotBeStoredHoldsOnlyItsTable() {
        filled("db.s.\"B\0D\"");
        SimulatedTable good = filled("db.s.good");
        world.configure(TRIGGERS).read();
        good.refresh();
        world.restart();

        assertThat(world.landed("/subject")).containsExactly("gold/DB.S.GOOD", "gold/DB.S.GOOD");
        Explanation why = world.why("gold/DB.S.\"B\uFFFDD\"");
        assertThat(why.state()).isEqualTo(State.UNREACHABLE);
        assertThat(why.message()).contains("a character that is not text");
        assertThat(world.status().faults()).isEmpty();
    }
}
