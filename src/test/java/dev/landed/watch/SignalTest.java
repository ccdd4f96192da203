package dev.landed.watch;

import static dev.landed.testing.World.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.TableName;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** What Snowflake does, and the events that follow. */
class SignalTest extends InAWorld {
    private static final String ONE = "triggers: {job: {tables: [db.s.slow]}}";
    private static final String BOTH = "triggers: {job: {tables: [db.s.fast, db.s.slow]}}";

    @Test
    void readsGoOnWhenOurClockIsSetBack() {
        SimulatedTable table = filled("db.s.clocked");
        world.configure("triggers: {job: {tables: [db.s.clocked]}}").jump(Duration.ofHours(2));
        table.refresh();

        assertThat(world.jump(Duration.ofHours(-1)).landed()).hasSize(2);
    }

    @Test
    void anEventFollowsTheCommitAndNoneFollowsAFailure() {
        SimulatedTable slow = filled("db.s.slow");
        world.configure("triggers: {job: {tables: [db.s.slow], first-run: skip}}")
                .jumpTo("09:50");
        slow.refresh(RefreshOutcome.inserted(1).taking(Duration.ofMinutes(5)));

        world.run(Duration.ofSeconds(285), World.INTERVAL);
        assertThat(world.landed()).isEmpty();

        world.read();
        slow.refresh(RefreshOutcome.failed());
        world.read().read();
        assertThat(world.landed("/data/tables/0/data_timestamp")).containsExactly("2026-05-07T09:50:00.000Z");
        assertThat(world.landed("/time")).containsExactly("2026-05-07T09:55:00.000Z");
    }

    @Test
    void theGateHoldsUntilEveryTableHasRefreshed() {
        SimulatedTable fast = filled("db.s.fast");
        SimulatedTable slow = snowflake.create("db.s.slow");
        world.configure(BOTH);
        fast.refresh();
        world.read();
        assertThat(world.subjectState("job")).isEqualTo(world.restart().subjectState("job"));
        assertThat(world.state("job")).isEqualTo(State.NEVER_REFRESHED);
        assertThat(world.subjectState("job").blockers()).containsExactly("DB.S.SLOW");

        slow.refresh();
        world.read().read().restart().read();
        assertThat(world.landed("/data/reason")).containsExactly("first-run");
    }

    @Test
    void alteringATableIsNoAdvance() {
        SimulatedTable slow = filled("db.s.slow");
        world.configure(ONE);
        slow.alter("warehouse", "LARGE").alter("target_lag", "2 hours");
        assertThat(world.read().landed()).hasSize(1);
    }

    @Test
    void aDbtRebuildClosesTheGateAndItsBackupNeverFires() {
        SimulatedTable slow = filled("db.s.slow");
        world.configure("triggers: {job: {tables: [db.s.slow]}, all: {each: db.s.*, fire-on: refresh}}");

        SimulatedTable backup = slow.rename("db.s.slow__dbt_backup");
        backup.refresh();
        assertThat(world.read().state("job")).isEqualTo(State.NOT_VISIBLE);
        SimulatedTable rebuilt = snowflake.create("db.s.slow");
        backup.refresh();
        assertThat(world.read().state("job")).isEqualTo(State.NEVER_REFRESHED);
        assertThat(world.state("all/DB.S.SLOW")).isEqualTo(State.NEVER_REFRESHED);
        rebuilt.refresh();
        world.read();

        assertThat(world.landed("/subject")).containsExactlyInAnyOrder("job", "job", "all/DB.S.SLOW", "all/DB.S.SLOW");
        assertThat(world.landed("/data/tables/0/replaced")).containsExactly("false", "false", "true", "true");
    }

    @Test
    void aTableThatVanishesAndReturnsKeepsItsCursor() {
        SimulatedTable slow = filled("db.s.slow");
        world.configure(ONE);
        Cursor before = world.store().read(tx -> new Cursors(tx).of("job"));

        slow.revoke();
        assertThat(world.read().read().read().state("job")).isEqualTo(State.NOT_VISIBLE);
        slow.grant();
        assertThat(world.read().state("job")).isEqualTo(State.WAITING);

        assertThat(world.landed()).hasSize(1);
        assertThat(world.store().<Cursor>read(tx -> new Cursors(tx).of("job"))).isEqualTo(before);
    }

    @Test
    void aSwapThatIsUndoneIsAnnouncedUnderANewId() {
        filled("db.s.slow");
        world.configure(ONE).read();
        filled("db.s.other").swapWith("db.s.slow");
        world.read();
        snowflake.table("db.s.other").swapWith("db.s.slow");
        world.read();

        assertThat(world.landed("/data/reason")).containsExactly("first-run", "advanced", "restored");
        assertThat(world.landed("/id")).doesNotHaveDuplicates();
    }

    @Test
    void aMissingColumnIsAnOutageAndNoColdStart() {
        filled("db.s.slow");
        snowflake.showColumns(labels -> labels.stream()
                .map(label -> label.toUpperCase(Locale.ROOT))
                .sorted()
                .toList());
        assertThat(world.configure(ONE).landed()).hasSize(1);

        snowflake.showColumns(labels ->
                labels.stream().filter(label -> !label.equals("data_timestamp")).toList());
        assertThat(world.read().state("job")).isEqualTo(State.UNREACHABLE);
        assertThat(world.status().faults())
                .singleElement()
                .satisfies(fault -> assertThat(fault.message()).contains("data_timestamp"));
    }

    @Test
    void everyAdvanceFiresWhateverTheStateAndTheLagSay() {
        SimulatedTable slow = filled("db.s.slow");
        world.configure(ONE);
        for (String state : List.of("ACTIVE", "RUNNING", "SUSPENDED", "PONDERING")) {
            for (String lag : List.of("1 minutes", "DOWNSTREAM", "", "soonish")) {
                slow.alter("scheduling_state", state).alter("target_lag", lag).refresh();
                world.read();
            }
        }
        assertThat(world.landed()).hasSize(17);
    }

    @Test
    void oneMisspeltNameHoldsOnlyItsOwnTrigger() {
        StringBuilder yaml = new StringBuilder(
                "triggers:\n  typo: {tables: [db.s.custommers]}\n  nowhere: {tables: [other.absent.t]}\n");
        for (int i = 0; i < 99; i++) {
            filled("db.s.t" + i);
            yaml.append("  t%d: {tables: [db.s.t%d]}\n".formatted(i, i));
        }
        filled("db.s.customers");
        world.configure(yaml.toString());

        assertThat(world.landed()).hasSize(99);
        assertThat(world.state("typo")).isEqualTo(State.NOT_VISIBLE);
        assertThat(world.state("nowhere")).isEqualTo(State.NOT_VISIBLE);
        assertThat(world.store()
                        .<List<StoredTable>>read(
                                tx -> new StoredTables(tx).of(List.of(TableName.parse("db.s.custommers")))))
                .extracting(StoredTable::nearest)
                .containsExactly("DB.S.CUSTOMERS");
        assertThat(snowflake.journal().usage().statements()).isEqualTo(2);
    }

    @Test
    void aFailingScopeHoldsOnlyItsOwnSubjectsAndCatchesUp() {
        SimulatedTable a = filled("a.s.t");
        SimulatedTable b = filled("broken.s.t");
        world.configure("triggers: {a: {tables: [a.s.t]}, b: {tables: [broken.s.t]}}");

        snowflake.inject(Fault.error(630).on("broken"));
        a.refresh();
        b.refresh();
        world.read();
        assertThat(world.events("a")).hasSize(2);
        assertThat(world.state("b")).isEqualTo(State.UNREACHABLE);

        snowflake.heal();
        assertThat(world.read().events("b")).hasSize(2);
    }

    @Test
    void nanosecondsAndTheTimeZoneChangeNoKey() {
        snowflake.enable(Quirk.NANOSECOND_TIMESTAMPS);
        snowflake
                .create("db.s.slow")
                .refresh(RefreshOutcome.inserted(1).at(at("09:00").minusNanos(876_543_211)));
        world.configure(ONE);

        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        try {
            world.restart().read();
        } finally {
            TimeZone.setDefault(zone);
        }
        assertThat(world.landed("/data/tables/0/data_timestamp")).containsExactly("2026-05-07T08:59:59.123456789Z");
    }

    @Test
    void aCommitFiresAndAMissingTableFailsNoOther() {
        SimulatedTable events = snowflake.createPlainTable("db.s.events").write();
        world.configure("""
                triggers:
                  batch: {tables: [{name: db.s.events, signal: commit}]}
                  typo: {tables: [{name: db.s.evnts, signal: commit}]}
                """).read();
        events.write();
        world.read();

        assertThat(world.landed("/data/tables/0/commit_token"))
                .hasSize(2)
                .endsWith(Long.toString(events.commitToken()));
        assertThat(world.state("typo")).isEqualTo(State.NOT_VISIBLE);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }
}
