package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.alert.OnCall;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One trigger has a row of every kind in the store. Each is damaged in turn, while another trigger must go on. */
class DamagedRowsTest extends OnCall {
    private static final Rows GOOD = Rows.of("id").with(1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    cursors       | marks = '{'             | subject = 'hurt'
    baselines     | patterns = '['          | trigger_name = 'skip'
    subjects      | blockers = '['          | name = 'hurt'
    fire_requests | hold = 'nonsense', progress = 'pending' | subject = 'hurt'
    events        | body = '{"id'           | subject = 'tables/DB.S.SICK'
    sightings     | signal = 'nonsense'     | table_name = 'DB.S.SICK'
    check_rounds  | results = '['           | subject = 'hurt'
    deliveries    | recent_attempts = '['   | subscriber = 'hook'
    runs          | attempts = '[{'         | subject = 'hurt' AND job = 'busy'
    runs          | attempts = '[{'         | subject = 'hurt' AND job = 'first'
    awaited_runs  | counted_as_met = '['    | subject = 'hurt'
    root_causes   | path = '['              | table_name = 'DB.S.SICK'
    problems      | kind = 'nonsense'       | name = 'DB.S.SICK'
    """)
    void everythingElseGoesOnAndAProblemNamesTheRow(String table, String damage, String row) {
        try (Receiver hook = Receiver.start().answer(Reply.status(500))) {
            SimulatedTable hurt = table("db.s.hurt");
            SimulatedTable well = table("db.s.well");
            SimulatedTable sick = table("db.s.sick").suspend();
            watch("""
    # warehouse
    triggers:
      hurt: {tables: db.s.hurt, checks: [not-null: id]}
      skip: {tables: db.s.sick, first-run: skip}
      well: {tables: db.s.well, fire-on: refresh}
    jobs:
      busy: {triggers: [hurt, well], concurrency: 2, worker: {}}
      first: {triggers: [hurt, well], concurrency: 2, worker: {}}
      second: {triggers: hurt, after: first, worker: {}}
    """, "hook: {triggers: hurt, http: {url: '" + hook.url() + "'}}");
            world.fire("hurt", false);
            Claims.Claim active = Stream.generate(
                            () -> world.claims().claim("busy", "w").orElseThrow())
                    .limit(2)
                    .peek(claim -> report(claim, RunState.RUNNING))
                    .filter(claim -> claim.cloudEvent().get("subject").asText().equals("well"))
                    .toList()
                    .get(0);
            report(active, RunState.SUCCEEDED);
            pass(1);

            world.sql("UPDATE %s SET %s WHERE %s".formatted(table, damage, row));
            world.restart();
            hurt.refresh(GOOD.with(2));
            well.refresh(GOOD.with(2));
            world.read();
            List.of("hurt", "skip", "well", "db.s.sick").forEach(world::why);
            world.settle();
            Problem named = assertThat(world.problems(ProblemKind.DAMAGED_ROW))
                    .isNotEmpty()
                    .allMatch(problem -> problem.name().startsWith(table + "/"))
                    .first()
                    .actual();

            String newest = world.events("well").get(1).get("id").asText();
            for (String job : List.of("busy", "first")) {
                assertThat(Stream.generate(() -> world.claims().claim(job, "w"))
                                .limit(2)
                                .flatMap(Optional::stream)
                                .map(Claims.Claim::event))
                        .contains(newest);
            }
            pass(6);
            assertThat(slack.messages().stream().anyMatch(message -> message.contains(named.name())))
                    .as("an alert, unless Landed has written the row anew")
                    .isEqualTo(!world.problems(ProblemKind.DAMAGED_ROW).isEmpty());

            String advice = named.detail();
            sick.resume();
            pass(1);
            assertThat(world.problems(ProblemKind.SUSPENDED)).isEmpty();
            world.sql(advice.substring(advice.indexOf("in the store: ") + "in the store: ".length()));
            pass(2);
            assertThat(world.problems(ProblemKind.DAMAGED_ROW))
                    .map(Problem::detail)
                    .doesNotContain(advice);
        }
    }

    private SimulatedTable table(String name) {
        SimulatedTable table = snowflake.create(name).alter("target_lag", "1 day");
        table.refresh(GOOD);
        return table;
    }

    private void report(Claims.Claim claim, RunState state) {
        world.reports().take(new Reports.Report(claim.job(), claim.event(), state, claim.key(), "w", true, "", ""));
    }
}
