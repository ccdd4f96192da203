package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest extends OnAnAccount {
    private static final String BUSY = """
            seed: 7
            tables:
              - {name: "db.s{n%2}.t{n}", count: 4, every: 48s, takes: {median: 8s, sigma: 0.25}, no-data: 0.7}
              - {name: db.s.manual, manual-every: 5m, takes: {min: 1s, max: 3s}}
            """;

    @TempDir
    Path folder;

    @Test
    void theSameSeedPlaysTheSameHourHoweverTheFileWasSaved() throws IOException {
        List<Commit> commits = anHourOf(BUSY);

        assertThat(anHourOf("\uFEFF" + BUSY.replace("\n", "  \r\n").replace("48s", "48 Seconds")))
                .isEqualTo(commits);
        assertThat(anHourOf(BUSY.replace("seed: 7", "seed: 8"))).isNotEqualTo(commits);
        assertThat(commits.stream().map(Commit::table))
                .containsOnly("DB.S1.T1", "DB.S0.T2", "DB.S1.T3", "DB.S0.T4", "DB.S.MANUAL");
        assertThat(commits)
                .filteredOn(commit -> commit.action().equals("NO_DATA"))
                .hasSizeBetween(180, 235);
        assertThat(commits)
                .filteredOn(commit -> commit.table().endsWith("MANUAL"))
                .hasSizeBetween(4, 24)
                .allSatisfy(commit -> assertThat(Duration.between(commit.dataTimestamp(), commit.at())
                                .toMillis())
                        .isBetween(1000L, 3001L));
    }

    @Test
    void stepsHappenAtTheirTimes() throws SQLException {
        Scenario.read(Path.of("config/scenarios/dbt-rebuild.yaml")).playOn(snowflake);
        assertThat(client.column("name", SHOW)).containsExactly("ORDERS");

        pass(Duration.ofSeconds(25));
        assertThat(client.column("name", SHOW)).containsExactly("ORDERS__DBT_BACKUP");

        pass(Duration.ofSeconds(60));
        assertThat(client.column("created_on", SHOW)).containsExactly(START.plusSeconds(30));
    }

    @Test
    void everyShippedScenarioCommitsRefreshes() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("config/scenarios"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(play(file, Duration.ofMinutes(1))).isNotEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tabels: []                                         | :2: tabels: unknown key. The keys here are seed, tables, steps
            seed: 2                                            | :2: seed: this key is given twice
            tables: [{name: a.b}]                              | 'a.b' is not a name of the form database.schema.table
            tables: [{name: a.b.c, every: 48}]                 | :2: every: '48' is not a duration
            tables: [{name: a.b.c, every: 0s}]                 | every: the least is 10ms
            tables: [{name: a.b.c, no-data: 70}]               | no-data: '70' is not a number from 0 to 1
            tables: [{name: a.b.c, count: 2}]                  | the name needs {n}
            tables: [{name: a.b.c, takes: {min: 2s, max: 1s}}] | takes: min is longer than max
            tables: [{name: a.b.c, columns: {lag: 1m}}]        | 'lag' is not one of SHOW's text columns
            steps: [{at: 1h, do: drop, table: a.b.c}]          | :2: steps: there is no table A.B.C
            steps: [{do: explode}]                             | do: 'explode' is not one of alter,
            steps: [{do: authorize, user: u, public-key: abc}] | not an RSA public key
            steps:\u00a0[]                                     | :2: this line has a no-break space
            steps: [                                           | this is not valid YAML
            """)
    void aMistakeIsNamedWithItsLine(String yaml, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.yaml"), "seed: 1\n" + yaml);

        assertThatThrownBy(() -> Scenario.read(file))
                .isInstanceOf(InvalidScenario.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(message);
    }

    @Test
    void theControlApiPlaysStepsAndReportsUse() throws Exception {
        var reply = send(post("""
                [{"do": "create", "table": "db.s.t"},
                 {"do": "refresh", "table": "db.s.t", "inserted": 5, "data-timestamp": "2026-05-07T09:00:00Z"},
                 {"do": "show-columns", "upper-case": true, "drop": ["bytes"]},
                 {"do": "fail", "code": "003001", "matching": "select"}]"""));

        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(client.rows(SHOW).get(0))
                .containsEntry("ROWS", 5L)
                .containsEntry("DATA_TIMESTAMP", START.minusSeconds(3600))
                .hasSize(30);
        assertThat(client.codeOf("SELECT 1")).isEqualTo(3001);
        assertThat(send(get("usage")).body()).isEqualTo("{\"logins\":1,\"statements\":2,\"warehouse_statements\":0}");
        assertThat(send(get("statements")).body()).contains("\"at\":\"" + START, "\"error_code\":3001");
    }

    @Test
    void theControlApiRefusesMistakesAndWebPages() throws Exception {
        var mistake = send(post("{do: drop, table: db.s.t}"));
        assertThat(mistake.statusCode()).isEqualTo(400);
        assertThat(mistake.body()).contains("there is no table DB.S.T");

        assertThat(send(post("{do: create, table: db.s.t}").header("Origin", "http://localhost:1"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(client.rows(SHOW)).isEmpty();
    }

    private List<Commit> anHourOf(String yaml) throws IOException {
        return play(Files.writeString(folder.resolve("scenario.yaml"), yaml), Duration.ofHours(1));
    }

    private static List<Commit> play(Path file, Duration length) {
        var now = new AtomicReference<>(START);
        List<Commit> commits = new ArrayList<>();
        try (Simulator simulator = Simulator.start(now::get)) {
            simulator.onCommit(commits::add);
            Scenario.read(file).playOn(simulator);
            now.set(START.plus(length));
            assertThat(simulator.now()).isEqualTo(START.plus(length));
        }
        return commits;
    }

    private HttpRequest.Builder post(String body) {
        return HttpRequest.newBuilder(snowflake.controlUrl()).POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private HttpRequest.Builder get(String what) {
        return HttpRequest.newBuilder(URI.create(snowflake.controlUrl() + "/" + what));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
