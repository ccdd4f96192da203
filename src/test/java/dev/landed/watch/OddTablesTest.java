package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OddTablesTest extends InAWorld {

    @Test
    void aViewThatDoesNotCompileIsHeldAloneWithItsCause() {
        snowflake.createPlainTable("db.s.events");
        snowflake.createView("db.s.broken", "db.s.events");
        snowflake.inject(Fault.error(2057, "SQL compilation error: the view declares 2 columns")
                .on("BROKEN"));

        world.configure("""
                triggers:
                  good: {tables: [{name: db.s.events, signal: commit}]}
                  bad: {tables: [{name: db.s.broken, signal: commit}]}
                """);

        assertThat(world.landed("/subject")).containsExactly("good");
        assertThat(world.state("bad")).isEqualTo(State.UNREACHABLE);
        assertThat(world.why("bad").toString()).contains("the view declares 2 columns (002057)");

        snowflake.heal();
        world.read();
        assertThat(world.landed("/subject")).containsExactly("good", "bad");
    }

    @ParameterizedTest
    @EnumSource(names = {"DISABLED_SCHEDULER_IS_SUSPENDED", "ACTIVE_IS_RUNNING"})
    void aDisabledSchedulerOpensNoIncidentWhateverItsState(Quirk quirk) {
        snowflake.enable(quirk);
        filled("db.s.t").alter("scheduler", "DISABLE").alter("target_lag", "1 minute");

        world.configure("triggers: {job: {tables: [db.s.t]}}")
                .jump(Duration.ofHours(1))
                .read();

        assertThat(world.events()).hasSize(1).isEqualTo(world.landed());
    }

    @Test
    void namesThatAreNotTextHoldOnlyTheirOwnSubjects() {
        filled("db.s.good");
        for (String name : List.of("NUL\0", "HALF\uD800", "L".repeat(300))) {
            snowflake.createExactly("DB", "S", name).refresh();
        }

        world.configure("triggers: {job: {each: [db.s.*], fire-on: refresh}}")
                .restart()
                .read();

        assertThat(world.landed("/subject")).containsExactly("job/DB.S.GOOD");
        assertThat(world.state("job/DB.S.\"NUL\uFFFD\"")).isEqualTo(State.UNREACHABLE);
    }
}
