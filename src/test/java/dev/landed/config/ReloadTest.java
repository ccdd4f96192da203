package dev.landed.config;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.trigger.Trigger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReloadTest {
    @TempDir
    Path folder;

    private Yaml yaml;

    @BeforeEach
    void start() {
        yaml = new Yaml(folder);
    }

    @Test
    void anEditAppliesOnceAndSavingAgainIsNoEdit() throws Exception {
        ConfigFile file = yaml.open(Yaml.MINIMAL);
        yaml.write("landed.yaml", Yaml.MINIMAL);
        assertQuiet(file);

        yaml.write("landed.yaml", Yaml.with(trigger("edited")));

        assertThat(reloaded(file)).containsExactly("edited");
        assertThat(names(file.config())).containsExactly("edited");
        assertQuiet(file);
    }

    @Test
    void anEditThatKeepsSizeAndTimeIsNoticed() throws Exception {
        Path path = yaml.write("landed.yaml", Yaml.with(trigger("aaa")));
        Files.setLastModifiedTime(path, FileTime.fromMillis(0));
        ConfigFile file = ConfigFile.open(path, Map.of());

        Files.setLastModifiedTime(yaml.write("landed.yaml", Yaml.with(trigger("bbb"))), FileTime.fromMillis(0));

        assertThat(reloaded(file)).containsExactly("bbb");
    }

    @Test
    void aBadEditThrowsOnceAndUndoingItReturnsTheConfiguration() throws Exception {
        ConfigFile file = yaml.open(Yaml.MINIMAL);

        yaml.write("landed.yaml", Yaml.with("triggers: {orders: {tables: nonsense}}"));
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("must have three parts");
        assertQuiet(file);
        Files.delete(folder.resolve("landed.yaml"));
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("does not exist");
        assertQuiet(file);
        assertThat(names(file.config())).containsExactly("orders");

        yaml.write("landed.yaml", Yaml.MINIMAL);
        assertThat(reloaded(file)).containsExactly("orders");
    }

    @Test
    void aMissingFileFixesAnEditByArriving() throws Exception {
        ConfigFile file = yaml.open(Yaml.MINIMAL);
        yaml.write("landed.yaml", Yaml.with("triggers: {t: {tables: '${file:table.txt}'}}"));
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("'table.txt' does not exist");

        yaml.write("table.txt", "a.b.c\n");

        assertThat(reloaded(file)).containsExactly("t");
    }

    @Test
    void globsGainAndLoseFiles() throws Exception {
        yaml.write("teams/README.md", "");
        ConfigFile file = yaml.open(Yaml.with("include: ['teams/**/*.yaml', '*.yaml']"));

        yaml.write("teams/a.yaml", trigger("a"));
        Path nested = yaml.write("teams/eu/b.yaml", trigger("b"));
        yaml.write("teams/.#a.yaml", "an editor's lock");
        assertThat(reloaded(file)).containsExactly("orders", "a", "b");

        Files.delete(nested);
        assertThat(reloaded(file)).containsExactly("orders", "a");
        assertQuiet(file);
    }

    @Test
    void aFileThatIsStillGrowingIsNotApplied() throws Exception {
        yaml.write("teams/README.md", "");
        ConfigFile file = yaml.open(Yaml.with("include: teams/*.yaml"));
        String whole = "triggers:\n  t:\n    tables:\n      - a.b.c\n      - a.b.d\n";

        for (int written = 0; written < whole.length(); written++) {
            yaml.write("teams/new.yaml", whole.substring(0, written));
            assertThat(file.reloadIfChanged()).isEmpty();
        }
        yaml.write("teams/new.yaml", whole);

        assertThat(reloaded(file)).containsExactly("orders", "t");
        assertThat(file.config().triggers().get(1).inputs()).hasSize(2);
    }

    @Test
    void kubernetesSwapsAVolumeUnderItsLinks() throws Exception {
        String main = Yaml.with("include: '**/*.yaml'");
        for (String version : List.of("one", "two")) {
            Files.setLastModifiedTime(yaml.write("..%s/landed.yaml".formatted(version), main), FileTime.fromMillis(0));
            Files.setLastModifiedTime(
                    yaml.write("..%s/more.yaml".formatted(version), trigger(version)), FileTime.fromMillis(0));
        }
        Files.createSymbolicLink(folder.resolve("..data"), Path.of("..one"));
        Files.createSymbolicLink(folder.resolve("more.yaml"), Path.of("..data/more.yaml"));
        Path link = Files.createSymbolicLink(folder.resolve("landed.yaml"), Path.of("..data/landed.yaml"));
        ConfigFile file = ConfigFile.open(link, Map.of());

        Path next = Files.createSymbolicLink(folder.resolve("..data_tmp"), Path.of("..two"));
        Files.move(next, folder.resolve("..data"), ATOMIC_MOVE);

        assertThat(reloaded(file)).containsExactly("orders", "two");
        assertThat(file.config().store().sqliteFile()).contains(folder.resolve("landed.db"));
    }

    @Test
    void anEditThatLeansOnANewSettingAsksForARestart() throws Exception {
        ConfigFile file = yaml.open(Yaml.MINIMAL);

        yaml.write("landed.yaml", """
                snowflake: {account: a, user: u, token: t, warehouse: xs}
                kafka: {bootstrap.servers: "k:9092"}
                triggers: {t: {tables: a.b.c, fire-on: change}}
                subscribers: {bus: {kafka: {topic: t}}}
                """);

        assertThatThrownBy(() -> reloaded(file))
                .hasMessageContainingAll("2 problems", "triggers.t.fire-on", "subscribers.bus.kafka", "Restart it");
    }

    @Test
    void theLastTokenCannotGoWhileTheDaemonListensBeyondLoopback() throws Exception {
        ConfigFile file =
                yaml.open(Yaml.with("http: {host: 0.0.0.0, tokens: {a: {secret: a-secret-that-is-long-enough}}}"));

        yaml.write("landed.yaml", Yaml.MINIMAL);

        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("http.tokens: cannot be empty while");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            token: '${file:a}'                                 |
            token: '${file:b}'                                 | snowflake
            token: inline                                      | snowflake
            token: '${file:a}', properties: {QUERY_TAG: other} | snowflake
            """)
    void aLoginNeedsARestartUnlessOnlyItsFilesWereRewritten(String login, String section) throws Exception {
        yaml.write("a", "old");
        Config running = yaml.load("snowflake: {account: a, user: u, token: '${file:a}'}");
        yaml.write("a", "new");
        yaml.write("b", "new");

        Config edited = yaml.load("snowflake: {account: a, user: u, " + login + "}");

        assertThat(running.awaitingRestart(edited)).isEqualTo(section == null ? List.of() : List.of(section));
    }

    @Test
    void theLastTokenCannotGoWhileTheDaemonHasAPublicUrl() throws Exception {
        ConfigFile file = yaml.open(
                Yaml.with(
                        "http: {public-url: 'https://landed.example.com', tokens: {a: {secret: a-secret-that-is-long-enough}}}"));

        yaml.write("landed.yaml", Yaml.MINIMAL);

        assertThatThrownBy(() -> reloaded(file))
                .hasMessageContaining("cannot be empty while the daemon has a public-url");
    }

    @Test
    void aGlobThatLosesAllItsFilesIsARefusedEditUntilOneIsBack() throws Exception {
        Path only = yaml.write("more/a.yaml", trigger("a"));
        ConfigFile file = yaml.open(Yaml.with("include: more/*.yaml"));

        Files.delete(only);
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("all that its files defined would be removed");
        yaml.write("landed.yaml", Yaml.with("include: more/*.yaml # saved again"));
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("all that its files defined would be removed");
        assertThat(names(file.config())).containsExactly("orders", "a");

        yaml.write("more/empty.yaml", "");
        assertThat(reloaded(file)).containsExactly("orders");
    }

    @Test
    void aGlobThatAnEditMisspellsIsRefused() throws Exception {
        yaml.write("more/a.yaml", trigger("a"));
        ConfigFile file = yaml.open(Yaml.with("include: more/*.yaml"));

        yaml.write("landed.yaml", Yaml.with("include: more/*.yml"));

        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("matches no file");
    }

    @Test
    void aGlobThatNeverHadAFileHoldsUpNoEdit() throws Exception {
        Path more = Files.createDirectory(folder.resolve("more"));
        ConfigFile file = yaml.open(Yaml.with("include: more/*.yaml"));
        Files.delete(more);
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("is in a folder that does not exist");
        Files.createDirectory(more);
        assertThat(reloaded(file)).containsExactly("orders");

        yaml.write("landed.yaml", Yaml.with("include: more/*.yaml\n" + trigger("edited")));

        assertThat(reloaded(file)).containsExactly("edited");
    }

    private static String trigger(String name) {
        return "triggers: {" + name + ": {tables: a.b.c}}";
    }

    private static List<String> reloaded(ConfigFile file) throws InvalidConfig {
        assertThat(file.reloadIfChanged()).as("the first look at an edit").isEmpty();
        return names(file.reloadIfChanged().orElseThrow());
    }

    private static List<String> names(Config config) {
        return config.triggers().stream().map(Trigger::name).toList();
    }

    private static void assertQuiet(ConfigFile file) throws InvalidConfig {
        for (int look = 0; look < 3; look++) {
            assertThat(file.reloadIfChanged()).isEmpty();
        }
    }
}
