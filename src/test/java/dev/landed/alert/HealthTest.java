package dev.landed.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.event.Event;
import dev.landed.explain.Incident;
import dev.landed.problem.ProblemKind;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.EventSchema;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HealthTest extends InAWorld {
    private static final String JOB = "triggers: {job: {tables: [db.s.t]}}";
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "1 hour");
    }

    @Test
    void aTableIsStaleOncePastTwiceItsLagAndRecoversOnce() {
        world.configure(JOB).jumpTo("10:59");
        assertThat(health()).isEmpty();
        world.jumpTo("11:01").restart().read();
        table.refresh();
        world.read().read();

        assertThat(health()).containsExactly("unhealthy stale tables/DB.S.T", "recovered stale tables/DB.S.T");
        List<JsonNode> events = world.events("tables/DB.S.T");
        assertThat(events.get(0).at("/data/since").asText()).isEqualTo("2026-05-07T11:00:00.000Z");
        assertThat(events)
                .extracting(event -> event.get("id").asText())
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("h-[0-9a-f]{32}"));
        events.forEach(EventSchema::assertValid);
    }

    @Test
    void theShortestStaleAfterWinsAndATableWithNoLagHasNone() {
        filled("db.s.downstream").alter("target_lag", "DOWNSTREAM");
        snowflake.createPlainTable("db.s.plain").write();
        world.configure("""
                triggers:
                  a: {tables: [{name: db.s.t, stale-after: 30m}, db.s.downstream]}
                  b: {tables: [{name: db.s.t, stale-after: 10m}]}
                  c: {tables: [{name: db.s.plain, signal: commit, stale-after: 20m}]}
                """);
        assertThat(health(world.jumpTo("09:11"))).containsExactly("unhealthy stale tables/DB.S.T");
        assertThat(health(world.jumpTo("23:00")))
                .containsExactly("unhealthy stale tables/DB.S.T", "unhealthy stale tables/DB.S.PLAIN");
    }

    @Test
    void aFlickerIsNoIncidentButTwoMinutesAre() {
        world.configure(JOB);
        table.revoke();
        world.read().jump(MINUTE);
        table.grant();
        assertThat(health(world.read())).isEmpty();

        table.revoke();
        world.read().jump(MINUTE).restart().jump(MINUTE);
        table.grant();
        assertThat(health(world.read()))
                .containsExactly("unhealthy not-visible tables/DB.S.T", "recovered not-visible tables/DB.S.T");
    }

    @Test
    void anUnreadableScopeIsOneEventAndItsTablesMakeNone() {
        world.configure(JOB + "\nsubscribers: {console: {stdout: {}, events: [health], triggers: [unrelated*]}}");
        snowflake.inject(Fault.error(630));
        world.read().run(Duration.ofHours(3), Duration.ofMinutes(30));
        assertThat(world.status().incidents()).extracting(Incident::problem).containsExactly(ProblemKind.UNREACHABLE);

        snowflake.heal();
        world.jump(MINUTE);
        assertThat(health()).containsExactly("unhealthy unreachable scopes/DB.S", "recovered unreachable scopes/DB.S");
        world.events().forEach(EventSchema::assertValid);
    }

    @Test
    void aSuspensionCarriesItsReasonReadOnce() {
        world.configure("# warehouse\n" + JOB);
        table.suspend("SUSPENDED_DUE_TO_ERRORS");
        world.read().read().restart().read();
        table.resume();
        world.read();

        assertThat(health()).containsExactly("unhealthy suspended tables/DB.S.T", "recovered suspended tables/DB.S.T");
        assertThat(world.events("tables/DB.S.T").get(0).at("/data/detail").asText())
                .contains("SUSPENDED_DUE_TO_ERRORS", "never resumes by itself");
        assertThat(snowflake.journal().usage().warehouseStatements()).isEqualTo(1);
    }

    @Test
    void withNoWarehouseASuspensionIsAnnouncedWithoutAReason() {
        snowflake.defaultWarehouse("COSTLY");
        table.suspend();
        assertThat(health(world.configure(JOB))).containsExactly("unhealthy suspended tables/DB.S.T");
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void anIncidentEndsWhenItsTableIsNoLongerWatched() {
        filled("db.s.other");
        table.suspend();
        String routing = "\nsubscribers: {console: {stdout: {}, events: [health], triggers: [job*]}}";
        world.configure(JOB + routing).configure("triggers: {next: {tables: [db.s.other]}}" + routing);

        assertThat(health()).containsExactly("unhealthy suspended tables/DB.S.T", "recovered suspended tables/DB.S.T");
        assertThat(world.events().get(1).at("/data/detail").asText()).isEqualTo("It is no longer watched.");
        world.events().forEach(EventSchema::assertValid);
    }

    @Test
    void aLaterIncidentHasAnotherIdAfterTheStoreIsLost() {
        table.suspend();
        world.configure(JOB)
                .jump(MINUTE)
                .configure(JOB + "\nstore: {url: 'jdbc:sqlite:new.db'}")
                .restart();

        assertThat(world.events("tables/DB.S.T"))
                .extracting(event -> event.get("sequence").asLong())
                .containsExactly(1L, 1L);
        assertThat(world.events("tables/DB.S.T"))
                .extracting(event -> event.get("id"))
                .doesNotHaveDuplicates();
    }

    private List<String> health() {
        return health(world);
    }

    private static List<String> health(World world) {
        return world.events().stream()
                .filter(event -> event.has("data") && event.get("data").has("problem"))
                .map(event -> String.join(
                        " ",
                        event.get("type").asText().split("\\.", -1)[1],
                        event.at("/data/problem").asText(),
                        event.get("subject").asText()))
                .toList();
    }

    @Test
    void theStaleAfterOfACommitEntryHoldsWhenTheTableIsWatchedByRefreshToo() {
        SimulatedTable twin = filled("db.s.twin").alter("target_lag", "1 day");
        world.configure("""
                triggers:
                  refreshes: {tables: [db.s.twin]}
                  commits: {tables: [{name: db.s.twin, signal: commit, stale-after: 10m}]}
                """).run(Duration.ofMinutes(12), Duration.ofMinutes(1));
        assertThat(world.status().incidents())
                .extracting(Incident::detail)
                .containsExactly("Its data is more than 10m old.");

        twin.refresh(RefreshOutcome.inserted(1));
        assertThat(world.read().read().events("tables/DB.S.TWIN"))
                .extracting(event -> event.get("type").asText())
                .containsExactly(Event.UNHEALTHY, Event.RECOVERED);
    }
}
