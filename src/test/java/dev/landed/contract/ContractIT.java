package dev.landed.contract;

import static dev.landed.contract.Assumption.Verdict.CONFIRMED;
import static dev.landed.contract.Assumption.Verdict.NOT_TESTED;
import static dev.landed.contract.Assumption.Verdict.REFUTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.base.text.Words;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Journal;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Child;
import dev.landed.testing.CommandResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulator keeps the contract, and the contract notices an account that does not. */
class ContractIT {

    private static final String TOKEN = "the-contracts-token";

    private final AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
    private final Simulator snowflake = Simulator.start(() -> Instant.now().plus(ahead.get()));
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Map<String, String> variables = Map.of(
            "CONTRACT_ACCOUNT",
            "acme-test",
            "CONTRACT_USER",
            "ada",
            "CONTRACT_ROLE",
            "tester",
            "CONTRACT_WAREHOUSE",
            "xs",
            "CONTRACT_DATABASE",
            "sandbox",
            "CONTRACT_TOKEN",
            TOKEN,
            "CONTRACT_URL",
            snowflake.url());

    @TempDir
    Path folder;

    @BeforeEach
    void addATableOfSomeoneElse() {
        snowflake.create("sandbox.theirs.orders").refresh();
        snowflake.authorizeToken("ada", TOKEN);
    }

    @AfterEach
    void onlyItsOwnSchemaWasTouchedAndThatIsGone() throws Exception {
        try (snowflake;
                Connection connection = new Target(variables, time -> {}).connect(false)) {
            assertThat(snowflake.journal().statements())
                    .extracting(Journal.Statement::sql)
                    .filteredOn(sql -> !sql.matches("(?s)(SHOW|SELECT|EXPLAIN|DESCRIBE) .*"))
                    .allMatch(sql -> sql.matches("(?s)[A-Z ]+ SANDBOX\\.LANDED_CONTRACT_.*"));
            ResultSet schemas =
                    connection.createStatement().executeQuery("SHOW SCHEMAS LIKE 'LANDED%' IN DATABASE sandbox");
            assertThat(schemas.next()).isFalse();
        }
    }

    private Map<Assumption, Assumption.Verdict> test(Assumption... assumptions) throws Exception {
        return Contract.run(
                new Target(variables, time -> ahead.accumulateAndGet(time, Duration::plus)),
                List.of(assumptions),
                folder.resolve("replies.jsonl"),
                new PrintStream(printed, true, UTF_8));
    }

    @Test
    void theSimulatorKeepsEveryAssumption() throws Exception {
        assertThat(test(Assumption.values()).values())
                .as(printed.toString(UTF_8))
                .containsOnly(CONFIRMED);
        assertThat(Files.readString(folder.resolve("replies.jsonl")))
                .contains("\"data_timestamp\":\"TIMESTAMPLTZ\"", "<DATABASE>.LANDED_CONTRACT_")
                .doesNotContainIgnoringCase(TOKEN, "sandbox", "acme");
    }

    @Test
    void soDoesAnAccountWithEveryQuirkThatLandedAllowsFor() throws Exception {
        snowflake.enable(EnumSet.complementOf(EnumSet.of(
                        Quirk.SHOW_IGNORES_NO_DATA,
                        Quirk.SHOW_MOVES_AT_REFRESH_START,
                        Quirk.FUNCTIONS_NEED_NO_WAREHOUSE,
                        Quirk.TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP))
                .toArray(Quirk[]::new));
        snowflake.lagHistory(Duration.ofMinutes(1));

        assertThat(test(EnumSet.complementOf(EnumSet.of(Assumption.THE_DAEMON_CHECKS_AND_RESTATES))
                                .toArray(Assumption[]::new))
                        .values())
                .as(printed.toString(UTF_8))
                .containsOnly(CONFIRMED);
    }

    @ParameterizedTest
    @CsvSource({
        "SHOW_IGNORES_NO_DATA, TIMESTAMP_MOVES_WITHOUT_DATA",
        "SHOW_MOVES_AT_REFRESH_START, TIMESTAMP_MOVES_AT_COMMIT",
        "FUNCTIONS_NEED_NO_WAREHOUSE, HISTORY_NEEDS_A_WAREHOUSE",
        "TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP, TIME_TRAVEL_FOLLOWS_COMMITS"
    })
    void aQuirkRefutesItsAssumption(Quirk quirk, Assumption assumption) throws Exception {
        snowflake.enable(quirk);

        assertThat(test(assumption)).containsEntry(assumption, REFUTED);
    }

    @Test
    void aSlowHistoryOrAMissingColumnRefutesToo() throws Exception {
        snowflake.lagHistory(Duration.ofHours(1));
        snowflake.showColumns(
                labels -> labels.stream().filter(label -> !label.equals("rows")).toList());

        assertThat(test(Assumption.HISTORY_FOLLOWS_SHOW, Assumption.SHOW_COUNTS_ROWS)
                        .values())
                .containsOnly(REFUTED);
    }

    @Test
    void whatTheAccountCannotShowIsNotTested() throws Exception {
        snowflake.inject(
                Fault.error(2, "Unsupported feature 'ROW ACCESS POLICY'.").on("ROW ACCESS POLICY"));
        snowflake.defaultWarehouse("XS");

        assertThat(test(
                                Assumption.A_POLICY_HIDES_ROWS_NOT_COUNTS,
                                Assumption.SHOW_NEEDS_NO_WAREHOUSE,
                                Assumption.HISTORY_NEEDS_A_WAREHOUSE)
                        .values())
                .containsOnly(NOT_TESTED);
        assertThat(printed.toString(UTF_8))
                .contains("not tested  show-needs-no-warehouse  The user has a default warehouse");
    }

    @Test
    void anInterruptedRunDropsItsSchema() {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Contract.class.getName(),
                "refreshes-fall-on-a-grid");
        command.environment().putAll(variables);
        try (Child child = Child.start(command)) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> snowflake.journal().usage().statements() > 4);
            child.handle().destroy();
            child.awaitExit(Duration.ofMinutes(1));
            assertThat(child.stdout()).startsWith("This creates the schema SANDBOX.LANDED_CONTRACT_");
        }
    }

    @Test
    void withNoVariablesTheCommandOnlyExplainsItself() {
        ProcessBuilder command = new ProcessBuilder("./test", "snowflake");
        command.environment().keySet().removeIf(name -> name.startsWith("CONTRACT_"));

        CommandResult result = CommandResult.of(command);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output()).contains(variables.keySet());
    }

    @Test
    void theManualListsEveryAssumption() throws IOException {
        assertThat(Files.readString(Path.of("docs/snowflake.md")))
                .contains(Stream.of(Assumption.values())
                        .map(one -> "`" + Words.of(one) + "`")
                        .toList());
    }
}
