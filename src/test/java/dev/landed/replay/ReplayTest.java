package dev.landed.replay;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ReadFailure;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest extends InAWorld {
    private static final Duration STEP = ofMinutes(10);

    @TempDir
    Path folder;

    /** Refreshes land, and timers run out, only at the world's steps, so its daemon sees each as it happens. */
    @Test
    void overADayItGivesTheIdsTimesAndMissedDeadlinesOfADaemonThatSawEveryRefresh() throws Exception {
        List<SimulatedTable> tables = new ArrayList<>(List.of(filled("db.s.a"), filled("db.s.b"), filled("db.t.c")));
        world.clock.advance(ofHours(3));
        Instant start = world.clock.instant();
        world.configure("""
                # warehouse
                triggers:
                  every: {tables: [db.s.a]}
                  throttled: {tables: [db.s.a, db.s.b], min-interval: 50m}
                  both: {tables: [db.s.a, db.s.b], when: all, max-skew: 20m, first-run: skip}
                  fresh: {tables: [db.s.a], requires: [{name: db.s.b, max-age: 25m}]}
                  nightly: {tables: [db.s.a], window: "22:00-06:00", timezone: Europe/Berlin, min-interval: 2h}
                  hourly: {tables: [db.s.a, db.s.b], cutoff: "0 * * * *", deadline: 40m}
                  daily: {tables: [db.s.b], cutoff: "00:00", window: "02:00-04:00", deadline: "03:00"}
                  changed: {tables: [db.s.b], fire-on: change, min-interval: 2h}
                  all: {each: db.t.*, fire-on: refresh, first-run: skip, min-interval: 30m}
                """);
        Random random = new Random(7);
        for (int step = 1; step <= 144; step++) {
            world.clock.advance(STEP);
            if (step == 50) {
                tables.add(filled("db.t.born"));
            }
            for (SimulatedTable table : tables) {
                int draw = random.nextInt(10);
                if (draw < 4) {
                    table.refresh(
                            draw == 0
                                    ? RefreshOutcome.failed()
                                    : draw == 1 ? RefreshOutcome.inserted(1) : RefreshOutcome.noData());
                }
            }
            world.settle();
        }

        List<String> lines = replay(world.config(), throughAFile(read(world.config(), start), "day.json.gz"), false);

        Map<String, String> blocks = blocks(lines);
        world.config()
                .triggers()
                .forEach(trigger -> assertThat(blocks.get(trigger.name())
                                .lines()
                                .filter(line -> line.contains("  r-"))
                                .map(line -> line.substring(2, 58)))
                        .as(trigger.name())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(world.landed().stream()
                                .filter(event ->
                                        event.at("/data/trigger").asText().equals(trigger.name()))
                                .map(event -> Phrases.time(
                                                Instant.parse(event.get("time").asText())) + "  "
                                        + event.get("id").asText())
                                .toList()));
        List<String> missed = Jdbi.create(world.config().store().url().reveal())
                .withHandle(store -> store.select("SELECT due_at, tick, ended_at FROM missed_deadlines")
                        .map((row, context) -> "  %s  late for cutoff %s, until %s"
                                .formatted(
                                        Instant.ofEpochMilli(row.getLong(1)),
                                        Instant.ofEpochMilli(row.getLong(2)),
                                        row.getLong(3) == 0 ? "the end" : Instant.ofEpochMilli(row.getLong(3))))
                        .list());
        assertThat(lines.stream().filter(line -> line.contains("  late for")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(missed);
    }

    @Test
    void anUnchangedIntervalIsNeitherFiredNorLate() throws Exception {
        SimulatedTable table = filled("db.s.a");
        for (String time : List.of("10:05", "11:05", "12:05")) {
            world.clock.set(World.at(time));
            table.refresh(time.equals("12:05") ? RefreshOutcome.inserted(1) : RefreshOutcome.noData());
        }
        Config config = config("t: {tables: [db.s.a], cutoff: '0 * * * *', deadline: 30m, fire-on: change}");

        assertThat(replay(config, read(config, World.at("09:30")), false).stream()
                        .filter(line -> line.contains(" for cutoff "))
                        .map(line -> line.replaceFirst(".* for cutoff ", "")))
                .containsExactly("2026-05-07T09:00:00Z", "2026-05-07T12:00:00Z");
    }

    @Test
    void aSlowRefreshCountsWhenItLandsAndTheHoldsAddUpToThePeriod() throws Exception {
        SimulatedTable table = filled("db.s.a");
        world.clock.set(World.at("10:00"));
        table.refresh(RefreshOutcome.inserted(1).taking(ofMinutes(40)));
        world.clock.set(World.at("12:00"));
        Config config = config("t: {tables: [db.s.a], cutoff: '10:00', deadline: 30m, min-interval: 90m}");

        assertThat(String.join("\n", replay(config, read(config, World.at("09:30")), false))
                        .replaceAll("r-\\w{32}", "ID"))
                .isEqualTo("""
                        Replay from 2026-05-07T09:30:00Z to 2026-05-07T12:00:00Z (2h 30m 00s), as a new daemon that sees every refresh as it lands.

                        t
                          2026-05-07T09:30:00Z  ID  first-run for cutoff 2026-05-06T10:00:00Z
                          2026-05-07T10:30:00Z  late for cutoff 2026-05-07T10:00:00Z, until 2026-05-07T11:00:00Z
                          2026-05-07T11:00:00Z  ID  advanced for cutoff 2026-05-07T10:00:00Z
                          events: 2
                          missed deadlines: 1
                          waiting: 2h 10m 00s
                          throttled: 0h 20m 00s""");
    }

    @Test
    void itNamesWhatHistoryCannotTell() throws Exception {
        SimulatedTable old = filled("db.s.old");
        filled("db.s.quiet");
        filled("db.t.skipped");
        world.clock.advance(Duration.ofDays(8));
        Instant start = world.clock.instant();
        SimulatedTable replaced = filled("db.s.replaced");
        world.clock.advance(ofHours(1));
        old.refresh();
        replaced.replaceAndRefresh();
        world.clock.advance(ofHours(1));
        String triggers = """
                old: {tables: [db.s.old]},
                limited: {tables: [{name: db.s.quiet, min-rows: 1000}], checks: [{not-null: id}]},
                replaced: {tables: [db.s.replaced]},
                commits: {tables: [{name: db.s.plain, signal: commit}]},
                gated: {tables: [db.s.quiet], requires: [{name: db.s.plain, signal: commit}]},
                typo: {tables: [db.s.quite]},
                """;
        History history = throughAFile(
                read(config(triggers + "most: {each: db.t.*, exclude: db.t.skipped, fire-on: refresh}"), start),
                "history.json");

        Config edited = config(triggers + """
                added: {tables: [db.u.other]}, most: {each: db.t.*, fire-on: refresh}, wider: {each: db.*.*, fire-on: refresh},
                narrower: {each: db.t.x*, fire-on: refresh}""");
        Map<String, String> blocks = blocks(replay(edited, history, false));

        assertThat(blocks.get("old"))
                .contains("events: 1", "unknown: 1h 00m 00s", "before the first refresh that it has kept");
        assertThat(blocks.get("limited"))
                .contains("events: 1", "waiting: 2h", "min-rows", "checks")
                .doesNotContain("unknown");
        assertThat(blocks.get("replaced"))
                .containsSubsequence("(id unknown)  first-run", "  r-", "advanced", "before a table was replaced");
        assertThat(blocks.get("commits")).contains("Not replayed: it fires on commits to DB.S.PLAIN");
        assertThat(blocks.get("gated")).contains("(id unknown)", "DB.S.PLAIN is taken to be there");
        assertThat(blocks.get("typo")).contains("events: 0", "not-visible: 2h", "anything of DB.S.QUITE");
        assertThat(blocks.get("added")).contains("Not replayed: the history was saved without DB.U.OTHER");
        assertThat(blocks.get("most")).contains("Not replayed: the history was saved without DB.T.SKIPPED");
        assertThat(blocks.get("wider")).contains("Not replayed: the history was saved without DB.*.*");
        assertThat(blocks.get("narrower")).contains("subjects: 0");
    }

    @Test
    void aWeekThatFillsTheLimitOnRowsIsReadWholeAndItsCostIsToldFirst() throws Exception {
        filled("db.s.a").alter("target_lag", "1 minute").schedule(Schedule.every(Duration.ofSeconds(48)));
        world.clock.advance(Duration.ofDays(8));
        Config config = config("t: {tables: [db.s.a]}");
        List<String> notices = new ArrayList<>();

        try (JdbcAccount account = new JdbcAccount(config.snowflake(), world.clock)) {
            HistoryFetch fetch = new HistoryFetch(
                    config,
                    account,
                    world.clock.instant().minus(HistoryFetch.KEPT),
                    world.clock.instant(),
                    world.clock);
            assertThat(fetch.cost("XS")).contains("1 table", "12,563 rows", "0.02 credits");
            assertThat(snowflake.journal().statements())
                    .noneMatch(statement -> statement.sql().contains("HISTORY"));

            // Six days and 23 hours have 12,525 ticks of 48 s, and the first run makes one more.
            assertThat(replay(config, fetch.read(notices::add), true))
                    .contains("  events: 12526", "  waiting: 167h 00m 00s");
        }
        assertThat(notices).singleElement().asString().contains("Done with 1 of 1 table.");
    }

    @Test
    void aFileThatIsNoHistoryIsRefusedWithItsLine() throws Exception {
        filled("db.s.a");
        world.clock.advance(ofHours(1));
        Config config = config("t: {tables: [db.s.a]}");
        List<String> expected = replay(config, throughAFile(read(config, World.START), "good.json"), false);
        String good = Files.readString(folder.resolve("good.json"));
        Path file = folder.resolve("edited.json");

        Files.writeString(file, "\uFEFF" + good.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);
        assertThat(replay(config, HistoryFile.read(file), false)).isEqualTo(expected);
        Files.writeString(file, good.replace("\"left_out\"", "\"unknown\""));
        assertThat(replay(config, HistoryFile.read(file), false)).isEqualTo(expected);
        Files.writeString(file, good.replace("T09:00:00Z", " 11:00:00+0200"));
        assertThat(replay(config, HistoryFile.read(file), false)).isEqualTo(expected);
        for (Map.Entry<String, String> bad : Map.of(
                        "",
                        "An object was expected",
                        "{}",
                        "A field format was expected",
                        good.substring(0, good.length() - 5),
                        "cut short",
                        good + good,
                        "The end of the file was expected",
                        good.replace("\"format\":1", "\"format\":2"),
                        "Format 1",
                        good.replace("\n[\"2026-", "\n[\"26-"),
                        "edited.json:2: This is not a saved history. '26-05-07",
                        good.replace("\"created_on\"", "\"created\""),
                        "A field tables.DB.S.A.created_on was expected",
                        good.replace("\"refreshes\"", "\"rows\""),
                        "A field tables.DB.S.A.refreshes was expected",
                        good.replace("\"covers\":[", "\"covers\":[null,"),
                        "A field covers.0 was expected",
                        good.replace("true]", "null]"),
                        "true or false")
                .entrySet()) {
            Files.writeString(file, bad.getKey());
            assertThatThrownBy(() -> HistoryFile.read(file))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(bad.getValue());
        }
    }

    /** Each trigger's part of the output. */
    private static Map<String, String> blocks(List<String> lines) {
        Map<String, String> blocks = new HashMap<>();
        for (String block : String.join("\n", lines).split("\n\n", -1)) {
            blocks.put(block.lines().findFirst().orElseThrow(), block);
        }
        return blocks;
    }

    private Config config(String triggers) {
        return Given.config("""
                snowflake: {account: acme, user: LANDED, token: x, url: '%s', warehouse: XS, reader: {warehouse: XS}}
                subscribers: {console: {stdout: {}}}
                triggers: {%s}
                """.formatted(snowflake.url(), triggers.replace("\n", " ")));
    }

    private History read(Config config, Instant since) throws ReadFailure {
        try (JdbcAccount account = new JdbcAccount(config.snowflake(), world.clock)) {
            return new HistoryFetch(config, account, since, world.clock.instant(), world.clock).read(notice -> {});
        }
    }

    private History throughAFile(History history, String name) throws IOException {
        Path file = folder.resolve(name);
        HistoryFile.write(history, file, Files.newOutputStream(file));
        return HistoryFile.read(file);
    }

    private static List<String> replay(Config config, History history, boolean summary) {
        List<String> lines = new ArrayList<>();
        new Replay(config, history, summary, lines::add).print();
        return lines;
    }
}
