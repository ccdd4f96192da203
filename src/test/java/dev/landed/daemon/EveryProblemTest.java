package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.alert.OnCall;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.explain.ProblemReport;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Severity;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.StoreFailure;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.trigger.IntervalRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Brings about each kind of problem for real. The switch has no default, so a new kind does not compile until it is here. */
class EveryProblemTest extends OnCall {
    private static final Rows GOOD = Rows.of("id").with(1);
    private static final String TRIGGER = "triggers: {t: {tables: [{name: db.s.t, stale-after: 1d%s}]%s}}\n";
    private static final String PLAIN = TRIGGER.formatted("", "");
    private static final String JOB = "jobs: {train: {triggers: t, worker: {}}}\n";

    @AutoClose
    private final Receiver hook = Receiver.start();

    private SimulatedTable table;

    /** How a problem is ended, and the outcome that this must give. */
    private record Ending(ProblemOutcome outcome, Runnable action) {}

    @BeforeEach
    void createTable() {
        table = snowflake.create("db.s.t");
        table.refresh(GOOD);
        world.stagesMayFail = true;
    }

    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void itIsListedAndReachesAPersonAndClosesOnce(ProblemKind kind) {
        Ending ending = bringAbout(kind);

        if (ending == null) {
            assertThat(world.status().problems()).map(ProblemReport::kind).contains(kind);
            assertThat(world.well()).as("the heartbeat goes on").isFalse();
            return;
        }
        for (int half = 0;
                half <= 2 * kind.delay().toMinutes() + 1 && events(kind).isEmpty();
                half++) {
            world.jump(Duration.ofSeconds(30));
        }
        world.term().renew();
        ProblemReport listed = world.status().problems().stream()
                .filter(problem -> problem.kind() == kind)
                .findFirst()
                .orElseThrow();
        assertThat(world.status().severity()).isEqualTo(Severity.PROBLEM);
        assertThat(listed.alert()).isTrue();
        assertThat(listed.nextStep()).isNotBlank().doesNotContain("Nothing to do");
        assertThat(events(kind))
                .singleElement()
                .satisfies(event -> assertThat(Instant.parse(event.get("time").asText()))
                        .isAfterOrEqualTo(listed.since().plus(kind.delay())));
        pass(1);
        String headline = kind == ProblemKind.UNREACHABLE ? "Snowflake is unreachable" : listed.headline();
        assertThat(slack.messages()).anyMatch(message -> message.contains(headline) && message.contains("Next: "));

        ending.action().run();
        pass(16);

        assertThat(world.status().problems()).map(ProblemReport::kind).doesNotContain(kind);
        assertThat(events(kind))
                .map(event -> event.at("/data/outcome").asText())
                .containsExactly("", Words.of(ending.outcome()));
        assertThat(pagerDuty.pages())
                .filteredOn(page -> page.summary().contains(headline))
                .singleElement()
                .matches(page -> !page.open());
    }

    /** Returns null for a problem that leaves the daemon unable to tell. */
    private Ending bringAbout(ProblemKind kind) {
        return switch (kind) {
            case STORE_REFUSES_WRITES -> {
                watch(PLAIN);
                assertThatThrownBy(() -> world.store()
                                .update(tx -> tx.handle().execute("INSERT INTO lease SELECT * FROM lease")))
                        .isInstanceOf(StoreFailure.class);
                yield null;
            }
            case NO_LEADER -> {
                watch(PLAIN);
                world.term().resign();
                yield null;
            }
            case LOOP_FAILING -> {
                watch(PLAIN);
                world.sql("ALTER TABLE fire_requests RENAME TO away");
                world.read();
                assertThat(world.well()).isFalse();
                yield recovers(() -> world.sql("ALTER TABLE away RENAME TO fire_requests"));
            }
            case DAMAGED_ROW -> {
                watch(PLAIN);
                world.sql("UPDATE cursors SET marks = '{' WHERE subject = 't'");
                world.restart();
                yield recovers(() -> world.sql("UPDATE cursors SET marks = '{}' WHERE subject = 't'"));
            }
            case STORE_SHORT_OF_SPACE -> {
                watch(PLAIN + "store: {max-size: 10MB}");
                world.sql("CREATE TABLE ballast AS SELECT zeroblob(11000000) AS bytes");
                world.jump(MINUTE);
                yield recovers(() -> {
                    world.sql("DROP TABLE ballast");
                    world.restart();
                });
            }
            case CLOCKS_APART -> {
                watch(PLAIN);
                world.snowflakeAhead = Duration.ofMinutes(10);
                world.jump(MINUTE);
                yield recovers(() -> world.snowflakeAhead = Duration.ZERO);
            }
            case HISTORY_FAILING -> {
                watch(TRIGGER.formatted("", ", fire-on: change"));
                snowflake.inject(Fault.error(606).on("REFRESH_HISTORY"));
                world.read();
                table.refresh(RefreshOutcome.noData());
                world.read();
                yield recovers(() -> {
                    snowflake.heal();
                    table.refresh(RefreshOutcome.noData());
                    world.jump(Duration.ofHours(1));
                });
            }
            case EDIT_REFUSED -> edited("\ntrigers: {}");
            case RESTART_NEEDED -> edited("\nstore: {retention: 1d}");
            case TEAM_BROKEN -> {
                world.write("teams/a.yaml", "triggers: [");
                watch(PLAIN + "include: [{path: teams/*.yaml, prefix: ml-}]");
                yield recovers(() -> world.write("teams/a.yaml", "triggers: {ml-a: {tables: db.s.t}}"));
            }
            case UNREACHABLE -> {
                snowflake.inject(Fault.error(1003, "down").on("SHOW"));
                watch(PLAIN);
                yield recovers(snowflake::heal);
            }
            case READ_OVERDUE -> {
                watch(PLAIN);
                world.callsHang = true;
                pass(3);
                yield recovers(() -> {
                    world.callsHang = false;
                    world.restart();
                });
            }
            case NOT_VISIBLE -> ofTable(table::revoke, table::grant);
            case SUSPENDED -> ofTable(table::suspend, table::resume);
            case STALE -> ofTable(() -> world.jump(Duration.ofHours(25)), table::refresh);
            case SUBSCRIBER_GONE -> ofHook(410, () -> world.actions().resume(Pauses.Kind.SUBSCRIBER, "hook", "oncall"));
            case SUBSCRIBER_FAILING -> ofHook(500, () -> world.jump(Duration.ofHours(1)));
            case PARKED -> {
                Ending ending = ofHook(
                        500,
                        () -> world.actions()
                                .redeliveries("hook", null, "oncall")
                                .parked());
                table.refresh(GOOD);
                world.run(Duration.ofMinutes(30), Duration.ofMinutes(10));
                yield ending;
            }
            case SUBSCRIBER_REMOVED -> {
                ofHook(500, () -> {});
                watch(PLAIN);
                yield new Ending(ProblemOutcome.DISMISSED, () -> world.dismiss("hook", null, IntervalRange.ALL));
            }
            case JOB_REMOVED -> {
                watch(PLAIN + JOB);
                watch(PLAIN);
                yield new Ending(ProblemOutcome.DISMISSED, () -> world.dismiss("train", null, IntervalRange.ALL));
            }
            case NO_MATCH -> {
                watch("triggers: {t: {each: db.s.gold_*, fire-on: refresh}}");
                yield recovers(() -> filled("db.s.gold_a").alter("target_lag", "1 day"));
            }
            case HELD -> {
                watch(TRIGGER.formatted(", min-rows: 2", ""));
                yield recovers(() -> table.refresh(GOOD.with(2)));
            }
            case SKEWED -> {
                world.clock.advance(Duration.ofMinutes(5));
                filled("db.s.u").alter("target_lag", "1 day");
                watch("triggers: {t: {tables: [{name: db.s.t, stale-after: 1d}, db.s.u], max-skew: 1m}}");
                yield recovers(() -> List.of(table, snowflake.table("db.s.u")).forEach(SimulatedTable::refresh));
            }
            case CHECK_FAILED -> {
                table.refresh(GOOD.with((Object) null));
                watch(TRIGGER.formatted("", ", checks: [not-null: id]"));
                yield new Ending(
                        ProblemOutcome.PAUSED,
                        () -> world.actions().pause(Pauses.Kind.TRIGGER, "t", null, null, "oncall"));
            }
            case JOB_STUCK -> {
                watch(PLAIN + "jobs: {train: {triggers: t, external: {}}}");
                world.jump(MINUTE);
                yield recovers(() -> report(RunState.SUCCEEDED));
            }
            case JOB_FAILED -> {
                watch(PLAIN + "jobs: {train: {triggers: t, external: {}}}");
                report(RunState.FAILED);
                yield new Ending(
                        ProblemOutcome.REMOVED, () -> watch(PLAIN + "jobs: {renamed: {triggers: t, external: {}}}"));
            }
            case LATE -> {
                watch(TRIGGER.formatted("", ", cutoff: '09:10', deadline: 10m"));
                world.jumpTo("09:20");
                yield recovers(table::refresh);
            }
        };
    }

    private Ending ofTable(Runnable harm, Runnable mend) {
        watch(PLAIN);
        harm.run();
        world.read();
        return recovers(mend);
    }

    private Ending ofHook(int status, Runnable then) {
        hook.answer(Reply.status(status));
        watch(
                PLAIN,
                "hook: {webhook: {url: '%s', secrets: [%s], give-up-after: 10m}}"
                        .formatted(hook.url(), Receiver.SECRET));
        return recovers(() -> {
            hook.answer(Reply.OK);
            then.run();
        });
    }

    private Ending edited(String addition) {
        watch(PLAIN);
        Path file = world.directory().resolve("landed.yaml");
        try {
            String good = Files.readString(file);
            LiveConfig live = new LiveConfig(ConfigFile.open(file, Map.of()));
            save(file, good + addition, live);
            return recovers(() -> save(file, good, live));
        } catch (IOException | InvalidConfig e) {
            throw new AssertionError(e);
        }
    }

    private void save(Path file, String text, LiveConfig live) {
        assertThatCode(() -> Files.writeString(file, text)).doesNotThrowAnyException();
        // An edit counts at the second look.
        live.reload();
        live.reload();
        live.storeProblems(world.store(), world.clock.instant());
    }

    private void report(RunState state) {
        world.reports().take(new Reports.Report("train", world.landed("/id").get(0), state, "", "", true, "", ""));
    }

    private static Ending recovers(Runnable action) {
        return new Ending(ProblemOutcome.RECOVERED, action);
    }

    private List<JsonNode> events(ProblemKind kind) {
        List<JsonNode> all = world.events().stream()
                .filter(event -> event.at("/data/problem").asText().equals(Words.of(kind)))
                .toList();
        return all.stream()
                .filter(event -> event.get("subject").equals(all.get(0).get("subject")))
                .toList();
    }
}
