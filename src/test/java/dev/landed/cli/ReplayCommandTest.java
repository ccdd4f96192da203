package dev.landed.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Simulator;
import dev.landed.testing.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    private static final String TRIGGER = "t: {tables: [db.s.a]}";

    @AutoClose
    private final Simulator snowflake = Simulator.start();

    @TempDir
    Path folder;

    @Test
    void aSavedHistoryGivesTheSameOutputWithNoLoginAndNoSecrets() throws IOException {
        snowflake.create("db.s.a").refresh();
        String file = folder.resolve("history.json").toString();
        CommandResult live = replay(login(", warehouse: XS"), TRIGGER, "--since", "1h", "--save", file)
                .orThrow();
        int statements = snowflake.journal().statements().size();
        String absent = "token: '${NO_SUCH_TOKEN}', warehouse: XS";

        CommandResult again =
                replay(absent, "t: {tables: [db.s.a], labels: {owner: '${NO_SUCH_OWNER}'}}", "--history", file);

        assertThat(live.stderr()).containsSubsequence("credits", "Done with 1 of 1 table.");
        assertThat(again).isEqualTo(new CommandResult(0, live.stdout(), ""));
        assertThat(again.stdout()).contains("(1h 00m 00s)", "events: 1");
        assertThat(snowflake.journal().statements()).hasSize(statements);
        assertThat(replay(absent, TRIGGER, "--history", file, "--since", "30m").stdout())
                .contains("(0h 30m 00s)");
        CommandResult guessed =
                replay(absent, "t: {tables: [db.s.a], min-interval: '${NO_SUCH_INTERVAL}'}", "--history", file);
        assertThat(guessed.exitCode()).isEqualTo(2);
        assertThat(guessed.stderr()).contains("NO_SUCH_INTERVAL").doesNotContain("NO_SUCH_TOKEN");
    }

    @Test
    void nothingIsPaidForThatCannotBeUsed() throws IOException {
        snowflake.create("db.s.a").refresh();
        String login = login(", warehouse: XS");

        assertThat(replay(login, TRIGGER, "--cost").orThrow().stdout()).contains("credits");
        assertThat(replay(
                                login,
                                TRIGGER,
                                "--save",
                                folder.resolve("no/such.json").toString())
                        .stderr())
                .contains("cannot be saved");
        assertThat(replay(login, TRIGGER, "--since", "8d").stderr()).contains("7d at most");
        assertThat(replay(login, TRIGGER, "--since", "lately").stderr()).contains("--since must be a duration");
        assertThat(replay(login(""), TRIGGER).stderr()).contains("snowflake.warehouse");
        assertThat(replay(login, TRIGGER, "--history", "none.json").stderr()).contains("none.json does not exist");

        assertThat(snowflake.journal().statements())
                .noneMatch(statement -> statement.sql().contains("HISTORY"));
    }

    private static String login(String more) {
        return "token: x" + more;
    }

    private CommandResult replay(String login, String trigger, String... options) throws IOException {
        Path config = Files.writeString(folder.resolve("landed.yaml"), """
                snowflake: {account: acme, user: LANDED, url: '%s', %s}
                subscribers: {console: {stdout: {}}}
                triggers: {%s}
                """.formatted(snowflake.url(), login, trigger));
        return InProcess.landed(Stream.concat(Stream.of("replay", "-c", config.toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}
