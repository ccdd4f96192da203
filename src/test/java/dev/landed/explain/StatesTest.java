package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.text.Words;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real watcher brings a subject into each state, and {@code why} explains it. */
class StatesTest extends Asking {
    private record Expected(List<String> blockers, String message, String nextStep) {}

    private static final List<String> T = List.of("DB.S.T");

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "1 hour");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "CHECK.*")
    void everyStateIsExplained(State state) {
        Expected expected = bringAbout(state);

        Explanation why = why("job");

        assertThat(world.state("job")).isEqualTo(state);
        assertThat(why.state()).isEqualTo(state);
        assertThat(why.severity()).isEqualTo(state.severity());
        assertThat(why.blockers()).isEqualTo(expected.blockers());
        assertThat(why.message()).contains(expected.message());
        assertThat(why.nextStep()).contains(expected.nextStep());
        assertThat(why.timeline()).extracting(entry -> entry.what()).contains(Words.of(state));
        assertThat(why.until())
                .isEqualTo(
                        Set.of(State.THROTTLED, State.OUTSIDE_WINDOW, State.SETTLING)
                                        .contains(state)
                                ? World.at("09:45")
                                : null);
    }

    private Expected bringAbout(State state) {
        return switch (state) {
            case PAUSED -> {
                world.configure(JOB).actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "oncall");
                world.read();
                yield new Expected(List.of(), "was paused by oncall 15s ago", "landed resume trigger job");
            }
            case BROKEN -> {
                world.configure(JOB).sql("UPDATE cursors SET marks = '['");
                world.restart();
                yield new Expected(List.of(), "cursors table cannot be read", "UPDATE cursors");
            }
            case UNREACHABLE -> {
                world.configure(JOB);
                snowflake.inject(Fault.error(630));
                world.read();
                yield new Expected(
                        T, "DB.S.T cannot be read, so job is held. The last read of DB.S failed: ", "landed doctor");
            }
            case NOT_VISIBLE -> {
                filled("db.s.session");
                world.configure("triggers: {job: {tables: [db.s.t, db.s.sessions]}}");
                yield new Expected(
                        List.of("DB.S.SESSIONS"),
                        "DB.S.SESSIONS is not visible to the default role of user LANDED, so job is held. It was dropped or misspelt, or the role lacks MONITOR on it. Did you mean DB.S.SESSION?",
                        "GRANT");
            }
            case NEVER_REFRESHED -> {
                world.configure(JOB).read();
                table.replace();
                world.read();
                yield new Expected(
                        T, "DB.S.T has never refreshed, so job is held", "ALTER DYNAMIC TABLE DB.S.T REFRESH");
            }
            case BEHIND -> {
                world.configure(JOB);
                table.refresh(RefreshOutcome.inserted(1).at(World.at("08:30")));
                world.read();
                yield new Expected(
                        T,
                        "as of 2026-05-07T08:30:00Z, which is earlier than the 2026-05-07T09:00:00Z already announced",
                        "catches up");
            }
            case TOO_OLD -> {
                world.configure("triggers: {job: {tables: [{name: db.s.t, max-age: 5m}]}}")
                        .jumpTo("09:10");
                yield new Expected(T, "(10m ago), which is past its max-age of 5m", "raise max-age");
            }
            case TOO_FEW_ROWS -> {
                world.configure("triggers: {job: {tables: [{name: db.s.t, min-rows: 1000000}]}}");
                yield new Expected(T, "does not meet its min-rows of 1000000", "enough rows");
            }
            case SHRUNK -> {
                table.refresh(RefreshOutcome.inserted(1000));
                world.configure("triggers: {job: {tables: [db.s.t], max-row-drop: 20%}}")
                        .read();
                table.refresh(RefreshOutcome.changed(0, 500));
                world.read();
                yield new Expected(
                        T, "at the last event. That drop reaches the max-row-drop of 20%", "landed fire job --force");
            }
            case CHECKING, CHECK_FAILED, CHECK_ERROR -> throw new AssertionError("ChecksTest explains these");
            case WAITING -> {
                SimulatedTable other = filled("db.s.u");
                world.configure("triggers: {job: {tables: [db.s.t, db.s.u], when: all}}")
                        .read();
                other.refresh();
                world.read();
                yield new Expected(
                        T,
                        "waiting for DB.S.T to advance. With when: all it needs every table, and 1 of 2",
                        "Nothing to do");
            }
            case BEFORE_CUTOFF -> {
                world.configure("triggers: {job: {tables: [db.s.t], cutoff: '12:00'}}")
                        .read();
                table.refresh();
                world.read();
                yield new Expected(
                        T, "once its data has reached the cutoff of Thu 2026-05-07 12:00 UTC", "landed fire job");
            }
            case OUTSIDE_WINDOW -> {
                world.configure("triggers: {job: {tables: [db.s.t], window: 09:45-10:00}}");
                yield new Expected(List.of(), "held until Thu 2026-05-07 09:45 UTC (in 45m)", "landed fire job");
            }
            case THROTTLED -> {
                world.configure("triggers: {job: {tables: [db.s.t], min-interval: 45m}}")
                        .read();
                table.refresh();
                world.jumpTo("09:05");
                yield new Expected(
                        List.of(),
                        "min-interval of 45m, so job is held until 2026-05-07T09:45:00Z (in 40m)",
                        "landed fire");
            }
            case UNCHANGED -> {
                world.configure("triggers: {job: {tables: [db.s.t], fire-on: change}}")
                        .read();
                table.refresh(RefreshOutcome.noData());
                world.read();
                yield new Expected(T, "DB.S.T refreshed with no change", "next round is due in 1h");
            }
            case SETTLING -> {
                world.configure("triggers: {job: {tables: [db.s.t], settle: 45m}}");
                yield new Expected(
                        List.of(),
                        "settle time of 45m, so job is held until 2026-05-07T09:45:00Z (in 45m)",
                        "landed fire job");
            }
            case SKEWED -> {
                world.clock.set(World.at("09:20"));
                filled("db.s.u");
                world.configure("triggers: {job: {tables: [db.s.t, db.s.u], max-skew: 5m}}");
                yield new Expected(
                        T,
                        "DB.S.T trails the newest table by 20m, which is more than the max-skew of 5m",
                        "raise max-skew");
            }
        };
    }
}
