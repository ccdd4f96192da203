package dev.landed.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.StoreCopy;
import dev.landed.store.StoreSection;
import dev.landed.store.StoreSettings;
import dev.landed.store.Term;
import dev.landed.testing.CommandResult;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.InAWorld;
import dev.landed.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreCopyTest extends InAWorld {
    enum Engine {
        SQLITE,
        POSTGRESQL
    }

    @AutoClose
    private final FakePagerDuty pagerDuty = new FakePagerDuty();

    private SimulatedTable table;
    private int files;

    @BeforeEach
    void createTables() {
        table = filled("db.s.t");
        filled("db.s.other");
    }

    @ParameterizedTest
    @CsvSource({"SQLITE, POSTGRESQL", "POSTGRESQL, SQLITE"})
    void aDaemonOnTheCopyGoesOnWhereTheOtherStopped(Engine from, Engine to) {
        String target = newStore(to);
        start(newStore(from));
        succeed("train");
        world.actions().pause(Pauses.Kind.JOB, "score", null, null, "oncall");
        snowflake.table("db.s.other").suspend();
        world.run(Duration.ofMinutes(2), Duration.ofSeconds(15));
        assertThat(pagerDuty.pages()).singleElement().matches(FakePagerDuty.Page::open);
        List<String> events = world.landed("/id");
        stop();

        assertThat(copy(target).orThrow().stdout())
                .containsPattern("runs +2 of 2")
                .contains("as many as in the source");
        start(target);
        world.read();

        assertThat(world.landed("/id")).isEqualTo(events);
        assertThat(world.claims().claim("train", "w")).isEmpty();
        assertThat(world.claims().claim("score", "w")).isEmpty();
        snowflake.table("db.s.other").resume();
        snowflake.table("db.s.other").refresh();
        table.refresh();
        world.run(Duration.ofMinutes(2), Duration.ofSeconds(15));
        assertThat(pagerDuty.pages()).singleElement().matches(page -> !page.open());
        assertThat(world.claims().claim("train", "w").orElseThrow().event()).isNotIn(events);
    }

    @Test
    void everyRowOfEveryTableSurvivesTheWayThereAndBack() throws IOException {
        String first = newStore(Engine.SQLITE);
        String last = newStore(Engine.SQLITE);
        String between = newStore(Engine.POSTGRESQL);
        start(first);
        succeed("train");
        stop();
        Jdbi.create(first).useHandle(handle -> handle.execute("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
                INSERT INTO timeline (position, about, happened_at, what, detail) SELECT 5000000000 + i, 't', i, 'x', 'é 🚀 ''007'' ' FROM n
                """));

        copy(between, "--schema", "moved").orThrow();
        Files.writeString(config(), "store: {url: '" + between + "', schema: moved}");
        copy(last).orThrow();

        assertThat(contents(last)).isEqualTo(contents(first)).containsKeys("job_intervals", "problems");
        assertThat(contents(last).get("timeline")).hasSizeGreaterThan(2500);
    }

    @ParameterizedTest
    @EnumSource
    void aStoreInUseIsRefused(Engine engine) {
        start(newStore(engine));
        // No thread renews a world's lease.
        Jdbi.create(source().url().reveal())
                .useHandle(handle -> handle.execute("UPDATE lease SET ends_at = ?", Long.MAX_VALUE));
        Path target = world.directory().resolve("new.db");

        assertRefused(copy("jdbc:sqlite:" + target), "is in use by");
        assertThat(target).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void aTargetThatADaemonHasUsedIsRefused(Engine engine) {
        String target = newStore(engine);
        Store.open(settings(target), "acme", world.clock).close();
        start(newStore(Engine.SQLITE));
        stop();

        assertRefused(copy(target), "The target is not empty");
        assertThat(contents(target).get("events")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTargetWithAnotherProgramsTableIsRefused(Engine engine) {
        String target = newStore(engine);
        Jdbi.create(target).useHandle(handle -> handle.execute("CREATE TABLE events (id INTEGER)"));
        start(newStore(Engine.SQLITE));
        stop();

        assertRefused(copy(target), "The target is not empty");
        assertThat(contents(target)).containsOnlyKeys("events");
    }

    @Test
    void aFailedCopyLeavesTheSourceUntouchedAndCanBeRunAgain() throws IOException {
        String source = newStore(Engine.SQLITE);
        String target = newStore(Engine.POSTGRESQL);
        start(source);
        stop();
        world.sql(
                "INSERT INTO timeline (position, about, happened_at, what, detail) VALUES (999, 't', 'no time', 'x', '')");
        Path file = source().sqliteFile().orElseThrow();
        byte[] before = Files.readAllBytes(file);

        assertRefused(copy(target), "The table timeline could not be written to the target");
        assertThat(file).hasBinaryContent(before);
        assertThat(contents(target).get("events")).isEmpty();

        world.sql("DELETE FROM timeline WHERE position = 999");
        copy(target).orThrow();
        assertThat(contents(target).get("events")).hasSize(2);
    }

    @Test
    void aDaemonThatStartsDuringTheCopyFailsIt() {
        String target = newStore(Engine.SQLITE);
        start(newStore(Engine.POSTGRESQL));
        stop();

        assertThatThrownBy(() -> StoreCopy.copy(source(), settings(target), (name, rows, of) -> {
                    if (name.equals("events")) {
                        try (Store store = Store.open(source(), "acme", world.clock)) {
                            Term.begin(store, "late").orElseThrow().resign();
                        }
                    }
                }))
                .hasMessageContaining("was used by a daemon during the copy");
        assertThat(contents(target).get("events")).isEmpty();
    }

    @Test
    void aTargetThatLosesRowsFailsTheCopy() {
        String target = newStore(Engine.SQLITE);
        start(newStore(Engine.POSTGRESQL));
        stop();
        assertThatThrownBy(() -> StoreCopy.copy(source(), settings(target), (name, rows, of) -> {
                    throw new IllegalStateException("broken off");
                }))
                .hasMessage("broken off");
        Jdbi.create(target)
                .useHandle(handle ->
                        handle.execute("CREATE TRIGGER lose BEFORE INSERT ON runs BEGIN SELECT RAISE(IGNORE); END"));

        assertRefused(copy(target), "The table runs has 2 rows, but its copy has 0.");
    }

    @Test
    void aSourceThatDoesNotExistIsNotCreated() throws IOException {
        Files.writeString(config(), "store: {url: 'jdbc:sqlite:gone/landed.db'}\nheartbeat: ${UNSET}");

        assertRefused(copy(newStore(Engine.POSTGRESQL)), "There is no store at");
        assertThat(world.directory().resolve("gone")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--to postgres://landed:hunter2@127.0.0.1/landed",
                "--to jdbc:postgresql://landed:hunter2@127.0.0.1/landed",
                "--to URL&password=hunter2&sslmode=verify-full",
                "--to URL&password=hunter2&connectTimeout=soon",
                "--to URL&password=hunter2 --to URL&password=hunter2",
                "--to jdbc:sqlite:x.db URL&password=hunter2",
                "--too=URL&password=hunter2 --to jdbc:sqlite:x.db",
                "URL&password=hunter2"
            })
    void noMistakePrintsThePassword(String arguments) {
        start(newStore(Engine.SQLITE));
        stop();
        List<String> words = new ArrayList<>(List.of("store", "copy", "-c", config().toString()));
        words.addAll(
                List.of(arguments.replace("URL", newStore(Engine.POSTGRESQL)).split(" ")));

        CommandResult result = InProcess.landed(words.toArray(String[]::new));

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.output()).isNotBlank().doesNotContain("hunter2", "\tat ");
    }

    private String newStore(Engine engine) {
        return engine == Engine.SQLITE
                ? "jdbc:sqlite:" + world.directory().resolve("store-" + ++files + ".db")
                : Postgres.shared().newDatabase().url();
    }

    private void start(String url) {
        world.configure("""
                store: {url: '%s'}
                triggers: {t: {tables: [db.s.t]}, other: {tables: [db.s.other]}}
                jobs: {train: {triggers: t, worker: {}}, score: {triggers: t, worker: {}}}
                subscribers: {console: {stdout: {}}, pager: {%s}}
                """.formatted(url, pagerDuty.yaml()));
    }

    private void stop() {
        world.term().resign();
        world.stop();
    }

    private void succeed(String job) {
        Claims.Claim claim = world.claims().claim(job, "w").orElseThrow();
        for (RunState state : List.of(RunState.RUNNING, RunState.SUCCEEDED)) {
            world.reports().take(new Reports.Report(job, claim.event(), state, claim.key(), "w", true, "", ""));
        }
    }

    private Path config() {
        return world.directory().resolve("landed.yaml");
    }

    private StoreSettings source() {
        return world.config().store();
    }

    private static StoreSettings settings(String url) {
        return StoreSection.ofOptions(url, null, null, null);
    }

    private CommandResult copy(String url, String... options) {
        List<String> words = new ArrayList<>(List.of("store", "copy", "-c", config().toString(), "--to", url));
        words.addAll(List.of(options));
        return InProcess.landed(words.toArray(String[]::new));
    }

    private static void assertRefused(CommandResult result, String why) {
        assertThat(result.exitCode()).as(result.output()).isEqualTo(1);
        assertThat(result.stderr()).contains(why);
    }

    /** The rows of each table, by the driver's own list of them. */
    private static Map<String, List<String>> contents(String url) {
        return Jdbi.create(url).withHandle(handle -> {
            Map<String, List<String>> tables = new TreeMap<>();
            handle
                    .queryMetadata(database -> database.getTables(null, null, "%", new String[] {"TABLE"}))
                    .map((row, context) -> row.getString("TABLE_NAME"))
                    .list()
                    .stream()
                    .filter(name -> !name.startsWith("flyway"))
                    .forEach(name -> tables.put(
                            name,
                            handle.select("SELECT * FROM " + name).mapToMap().stream()
                                    .map(Object::toString)
                                    .sorted()
                                    .toList()));
            return tables;
        });
    }
}
