package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.event.Event;
import dev.landed.job.Claims;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.EventSchema;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The world starts on a Thursday at 09:00 UTC. */
class CutoffAndWindowTest extends InAWorld {
    private SimulatedTable a;
    private SimulatedTable b;

    @BeforeEach
    void createTables() {
        a = filled("db.s.a").alter("target_lag", "7 days");
        b = filled("db.s.b").alter("target_lag", "7 days");
    }

    @Test
    void aTickFiresOnceWhenTheDataOfEveryTableHasReachedIt() {
        world.configure("triggers: {t: {tables: [db.s.a, db.s.b], cutoff: '12:00', timezone: Europe/Berlin}}");
        refreshAt("09:59:00", a, b);
        refreshAt("10:00:00", a);
        assertThat(world.why("t").state()).isEqualTo(State.BEFORE_CUTOFF);
        assertThat(world.why("t").message())
                .isEqualTo(
                        "t fires once its data has reached the cutoff of Thu 2026-05-07 12:00 CEST (15s ago). DB.S.B has data as of Thu 2026-05-07 11:59 CEST.");

        refreshAt("10:05:00", b);
        world.restart();
        refreshAt("10:10:00", a, b);

        assertThat(ticks()).containsExactly("2026-05-06T10:00:00.000Z", "2026-05-07T10:00:00.000Z");
        assertThat(world.why("t").time().awaitedTick()).isEqualTo("2026-05-08T10:00:00Z");
        EventSchema.assertValid(world.landed().get(1));
    }

    @Test
    void aRerunKeepsItsInterval() {
        world.configure("triggers: {t: {tables: db.s.a, cutoff: '0 12,13 * * *', first-run: skip}}");
        refreshAt("12:30:00", a);
        refreshAt("13:30:00", a);
        world.actions().rerun(world.landed("/id").get(0), List.of(), false, "ann");
        world.settle();

        assertThat(ticks())
                .containsExactly("2026-05-07T12:00:00.000Z", "2026-05-07T13:00:00.000Z", "2026-05-07T12:00:00.000Z");
    }

    @Test
    void theIntervalAfterAnEditStartsWhereTheLastEnded() {
        world.configure("triggers: {t: {tables: db.s.a, cutoff: '23:00'}}").jumpTo("11:00");

        world.configure("triggers: {t: {tables: db.s.a, cutoff: '10:00'}}");
        refreshAt("11:30:00", a);

        assertThat(world.landed("/data/interval/start"))
                .containsExactly("2026-05-05T23:00:00.000Z", "2026-05-06T23:00:00.000Z");
        assertThat(ticks()).last().isEqualTo("2026-05-07T10:00:00.000Z");
    }

    @Test
    void anIntervalThatIsNotKnownToBeUnchangedRunsWithTheNextChange() {
        world.configure("triggers: {t: {tables: db.s.a, cutoff: '10:00', fire-on: change}}")
                .jumpTo("10:01");
        a.refresh(RefreshOutcome.noData());
        assertThat(world.read().state("t")).isEqualTo(State.UNCHANGED);

        refreshAt("10:30:00", a);

        assertThat(ticks()).endsWith("2026-05-07T10:00:00.000Z").hasSize(2);
    }

    @Test
    void aWindowHoldsRefreshesAndFiresOnceWhenItOpens() {
        world.configure("triggers: {t: {tables: db.s.a, window: 22:00-06:00}}");
        refreshAt("12:00:00", a);
        assertThat(world.why("t").message())
                .startsWith(
                        "A refresh has landed outside the window, which is 22:00-06:00 UTC, so t is held until Thu 2026-05-07 22:00 UTC");
        assertThat(world.why("t").until()).isEqualTo(World.at("22:00"));
        assertThat(world.jumpTo("21:59:59").landed()).isEmpty();

        assertThat(world.jumpTo("22:00").landed("/data/tables/0/data_timestamp"))
                .containsExactly("2026-05-07T12:00:00.000Z");
    }

    @Test
    void firePassesBothAndUsesUpTheTickThatItsDataReaches() {
        world.configure("triggers: {t: {tables: db.s.a, cutoff: '10:00', window: 22:00-06:00, first-run: skip}}");
        refreshAt("09:30:00", a);
        world.fire("t", false);
        refreshAt("10:30:00", a);
        world.fire("t", false);
        refreshAt("22:30:00", a);

        assertThat(ticks()).containsExactly("2026-05-06T10:00:00.000Z", "2026-05-07T10:00:00.000Z");
        assertThat(world.landed("/data/reason")).containsOnly("manual");
    }

    @Test
    void jobsStartOnlyInsideTheWindowUnlessAnOperatorAsks() {
        world.configure("""
                triggers: {morning: {tables: db.s.a, window: 08:00-10:00}, always: {tables: db.s.b}}
                jobs: {train: {triggers: "*", concurrency: 2, worker: {}}}
                """).jumpTo("10:00");
        assertThat(world.why("morning").jobs().get(0).run().message())
                .isEqualTo("It waits for its trigger's window, which opens in 22h.");
        assertThat(world.why("morning").notes()).isEmpty();
        assertThat(claim()).contains(world.events("always").get(0).get("id").asText());
        assertThat(claim()).isEmpty();

        Event rerun =
                world.actions().rerun(world.events("morning").get(0).get("id").asText(), List.of(), false, "ann");
        assertThat(claim()).contains(rerun.id());
    }

    @Test
    void theJobsOfAFiredEventPassTheWindowToo() {
        world.configure("""
                triggers: {t: {tables: db.s.a, window: 22:00-06:00}}
                jobs: {train: {triggers: t, worker: {}}}
                """).fire("t", false);

        assertThat(claim()).contains(world.landed("/id").get(0));
    }

    private Optional<String> claim() {
        return world.claims().claim("train", "w1").map(Claims.Claim::event);
    }

    private void refreshAt(String time, SimulatedTable... tables) {
        world.jumpTo(time);
        Stream.of(tables).forEach(SimulatedTable::refresh);
        world.read();
    }

    private List<String> ticks() {
        return world.landed("/data/cutoff");
    }
}
