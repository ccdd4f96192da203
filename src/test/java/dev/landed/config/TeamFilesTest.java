package dev.landed.config;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.landed.base.yaml.Confinement;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.delivery.Subscriber;
import dev.landed.trigger.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeamFilesTest {
    private static final String MAIN = Yaml.with("""
            include:
              - {path: 'teams/growth/**/*.yaml', prefix: growth-}
              - {path: 'teams/fin/*.yaml', prefix: fin-}""");
    private static final String GROWTH = "teams/growth/a.yaml";
    private static final String OUTSIDE = "outside the team's own folder";

    @TempDir
    Path folder;

    private Yaml yaml;

    @BeforeEach
    void start() throws IOException {
        yaml = new Yaml(folder, new HashMap<>(Map.of("SNOWFLAKE_TOKEN", "PLANTED", "GROWTH_OWNER", "ana")));
        Path secret = yaml.write("secrets/sf", "PLANTED");
        yaml.write("teams/growth-secrets/sf", "PLANTED");
        yaml.write("teams/fin/a.yaml", trigger("fin-close"));
        yaml.write("teams/growth/own", "ours");
        Files.createSymbolicLink(folder.resolve("teams/growth/link"), secret);
        Files.createSymbolicLink(folder.resolve("teams/growth/door"), secret.getParent());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            triggers: {churn: {tables: a.b.c}}                                       | must begin with growth-
            subscribers: {hook: {stdout: {}}}                                        | must begin with growth-
            jobs: {train: {triggers: growth-t, worker: {}}}                          | must begin with growth-
            subscribers: {growth-s: {stdout: {}, triggers: orders}}                  | must begin with growth-
            subscribers: {growth-s: {stdout: {}, triggers: '*'}}                     | must begin with growth-
            subscribers: {growth-s: {stdout: {}, triggers: 'growth*'}}               | must begin with growth-
            jobs: {growth-j: {triggers: 'fin-*', worker: {}}}                        | must begin with growth-
            jobs: {growth-j: {triggers: growth-t, after: fin-j, worker: {}}}         | must begin with growth-
            triggers: {growth-t: {tables: [{name: a.b.c, stale-after: 1s}]}}         | alerts everyone
            triggers: {growth-t: {tables: a.b.c, requires: [{name: a.b.d, stale-after: 1s}]}} | alerts everyone
            triggers: {growth-t: {tables: '${SNOWFLAKE_TOKEN}'}}                     | begin with GROWTH_
            triggers: {growth-t: {tables: '${SNOWFLAKE_TOKEN:-a.b.c}'}}              | begin with GROWTH_
            triggers: {growth-t: {tables: '${file:../../secrets/sf}'}}               | own folder
            triggers: {growth-t: {tables: '${file:../growth-secrets/sf}'}}           | own folder
            triggers: {growth-t: {tables: '${file:../nothing}'}}                     | own folder
            triggers: {growth-t: {tables: '${file:HERE/secrets/sf}'}}                | own folder
            triggers: {growth-t: {tables: '${file:link}'}}                           | own folder
            triggers: {growth-t: {tables: '${file:door/sf}'}}                        | own folder
            triggers: {growth-t: {tables: '${file:door/../secrets/sf}'}}             | own folder
            subscribers: {growth-s: {webhook: {url: 'https://h.example', secrets: '${GROWTH_KEY}', ca-file: link}}} | own folder
            jobs: {growth-j: {triggers: growth-t, kubernetes: {namespace: n, cron-job: c}}} | pod's own login
            jobs: {growth-j: {triggers: growth-t, kubernetes: {namespace: n, cron-job: c, url: 'https://k.example', token-file: link}}} | own folder
            include: ../fin/a.yaml                                                   | not a known key
            """)
    void aFileThatReachesBeyondItsTeamFailsAlone(String text, String problem) throws InvalidConfig {
        Path file = yaml.write(GROWTH, text.replace("HERE", folder.toString()));

        Config config = yaml.open(MAIN).config();

        assertThat(names(config)).containsExactly("orders", "fin-close");
        assertThat(config.teams().get(0).problem())
                .contains(problem, "a.yaml:1")
                .doesNotContain("PLANTED");
        // It is refused in CI too, where secrets may be absent.
        assertThat(ConfigReport.on(folder.resolve("landed.yaml"), Map.of(), true, Instant.EPOCH)
                        .problems()
                        .toString())
                .contains(problem);
        assertThat(ConfigReport.onTeam(List.of(file), "growth-", Map.of(), true, Instant.EPOCH)
                        .problems()
                        .toString())
                .contains(problem);
    }

    @Test
    void aTeamReadsItsOwnFilesAndVariablesAndFollowsItsOwnTriggers() throws InvalidConfig {
        Path file = yaml.write(GROWTH, """
                triggers: {growth-t: {tables: a.b.c, labels: {who: '${GROWTH_OWNER}', what: '${file:own}'}}}
                subscribers: {growth-s: {stdout: {}}}""");

        Config config = yaml.open(MAIN).config();

        assertThat(config.trigger("growth-t").orElseThrow().labels()).isEqualTo(Map.of("who", "ana", "what", "ours"));
        assertThat(config.subscribersOf("growth-t"))
                .extracting(Subscriber::name)
                .containsExactly("console", "growth-s");
        assertThat(config.subscribersOf("fin-close"))
                .extracting(Subscriber::name)
                .containsExactly("console");
        assertThat(ConfigReport.likelyPrefix(List.of(file))).contains("growth-");
    }

    @Test
    void aSecretThatIsReadAgainIsStillConfined() throws IOException {
        LoadContext team = new LoadContext(Map.of(), false).confinedTo(new Confinement("growth-", folder, null));
        Value root = Value.ofFile(yaml.write(GROWTH, "{inline: '${file:own}', named: own}"), team)
                .orElseThrow();
        List<Secret> secrets = List.of(
                ValueTypes.SECRET.read(root.entries().get("inline")).orElseThrow(),
                ValueTypes.secretFile(text -> text)
                        .read(root.entries().get("named"))
                        .orElseThrow());
        yaml.write("teams/growth/own", "rotated");
        assertThat(secrets).extracting(Secret::reread).containsOnly("rotated");

        Files.move(folder.resolve("teams/growth/link"), folder.resolve("teams/growth/own"), ATOMIC_MOVE);

        secrets.forEach(secret -> assertThatThrownBy(secret::reread).hasMessageContaining(OUTSIDE));
        assertThat(ValueTypes.PATH.read(root.entries().get("named"))).isEmpty();
    }

    @Test
    void aGlobFollowsNoLinkOutOfTheFolder() throws Exception {
        yaml.write("secrets/more.yaml", trigger("growth-t"));
        assertThat(yaml.open(MAIN.replace("growth/**/", "growth/*/"))
                        .config()
                        .teams()
                        .get(0)
                        .problem())
                .contains(OUTSIDE);

        Path link = Files.createSymbolicLink(folder.resolve(GROWTH), folder.resolve("secrets/more.yaml"));
        ConfigFile file = yaml.open(MAIN);
        assertThat(file.config().teams().get(0).problem()).contains(OUTSIDE);
        assertThat(List.of(file.reloadIfChanged(), file.reloadIfChanged())).allMatch(Optional::isEmpty);

        Files.delete(link);
        yaml.write(GROWTH, trigger("growth-t"));
        assertThat(names(reloaded(file))).contains("growth-t");
    }

    @Test
    void kubernetesSwapsATeamsVolumeUnderItsLinks() throws Exception {
        for (String version : List.of("one", "two")) {
            yaml.write(
                    "teams/growth/..%s/a.yaml".formatted(version), "triggers: {growth-t: {tables: '${file:table}'}}");
            yaml.write("teams/growth/..%s/table".formatted(version), "a.b." + version);
        }
        Path volume = folder.resolve("teams/growth");
        Files.createSymbolicLink(volume.resolve("..data"), Path.of("..one"));
        Files.createSymbolicLink(volume.resolve("a.yaml"), Path.of("..data/a.yaml"));
        Files.createSymbolicLink(volume.resolve("table"), Path.of("..data/table"));
        ConfigFile file = yaml.open(MAIN);

        Files.move(
                Files.createSymbolicLink(volume.resolve("..next"), Path.of("..two")),
                volume.resolve("..data"),
                ATOMIC_MOVE);

        assertThat(reloaded(file)
                        .trigger("growth-t")
                        .orElseThrow()
                        .inputs()
                        .get(0)
                        .name())
                .hasToString("A.B.TWO");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {path: growth.yaml, prefix: growth-}                                | holds the main file
            {path: '**/growth.yaml', prefix: growth-}                           | holds the main file
            {path: '../*.yaml', prefix: growth-}                                | holds the main file
            {path: a/a.yaml, prefix: ml-}, {path: b/b.yaml, prefix: ml-ops-}    | No prefix may begin with another
            {path: a/a.yaml, prefix: ml-ops-}, {path: b/b.yaml, prefix: ml-}    | No prefix may begin with another
            {path: a/a.yaml, prefix: ml-}, {path: b/b.yaml, prefix: ml-}        | No prefix may begin with another
            {path: a/a.yaml, prefix: ml}                                        | end with a hyphen
            {path: a/a.yaml, prefix: '${UNSET:-}'}                              | is empty
            {path: a/a.yaml, prefix: null}                                      | is empty
            {prefix: ml-}                                                       | is required
            """)
    void aWrongEntryIsTheMainFilesProblem(String entries, String problem) {
        assertThatThrownBy(() -> yaml.load("include: [" + entries + "]")).hasMessageContainingAll("1 problem", problem);
    }

    @Test
    void aFolderThatIsALinkToTheMainFilesIsRefused() throws Exception {
        Files.createSymbolicLink(folder.resolve("teams/ml"), folder);
        yaml.write("ml.yaml", trigger("ml-t"));

        Config config = yaml.load("include: [{path: teams/ml/ml.yaml, prefix: ml-}]");

        assertThat(config.teams().get(0).problem()).contains("holds the main file");
    }

    @Test
    void aPlainEntryDoesNotMakeATeamsFileTrustedAndSharedFoldersAreWarnedOf() throws InvalidConfig {
        yaml.write("flat/ml.yaml", trigger("other"));
        yaml.write("flat/ops.yaml", trigger("ops-t"));
        yaml.write("flat/old.yaml", trigger("old"));

        ConfigFile file = yaml.open(Yaml.with(
                "include: ['flat/*.yaml', {path: flat/ml.yaml, prefix: ml-}, {path: flat/ops.yaml, prefix: ops-}]"));

        assertThat(names(file.config())).containsExactly("orders", "old", "ops-t");
        assertThat(file.warnings().toString()).contains("old.yaml fully", "so ml- can read them");
    }

    @Test
    void aTeamCannotSpoilATrustedJob() throws InvalidConfig {
        String main = MAIN + """
                jobs:
                  report: {triggers: growth-t, after: growth-train, worker: {}}
                  launch:
                    triggers: 'growth-*'
                    airflow: {url: 'https://airflow.example', dag: d, token: t}
                    parameters: {owner: '{{ labels.owner }}'}
                """;
        String labelled = "triggers: {growth-t: {tables: a.b.c, labels: {owner: ana}}}\n";
        String job = "jobs: {growth-train: {triggers: growth-t, worker: {}}}\n";

        Map.of(labelled, "growth-train, which is not a job", trigger("growth-t") + job, "owner", "{", "not valid YAML")
                .forEach((text, problem) -> {
                    yaml.write(GROWTH, text);
                    Config config = assertDoesNotThrow(() -> yaml.open(main).config());
                    assertThat(config.teams().get(0).problem()).contains(problem);
                    assertThat(names(config)).containsExactly("orders", "fin-close");
                });

        yaml.write(GROWTH, labelled + job);
        assertThat(yaml.open(main).config().jobs()).hasSize(3);
    }

    @Test
    void aTeamCannotSpoilATrustedSubscribersTemplate() throws InvalidConfig {
        yaml.write(GROWTH, trigger("growth-t"));

        Config config = yaml.open(MAIN.replace(
                        "{stdout: {}}",
                        "{triggers: 'growth-*', http: {url: 'https://h.example', body: {who: '{{ labels.owner }}'}}}"))
                .config();

        assertThat(config.teams().get(0).problem()).contains("subscribers.console", "owner");
        assertThat(names(config)).containsExactly("orders", "fin-close");
    }

    @Test
    void theLastGoodVersionStaysWhileOtherEditsApply() throws InvalidConfig {
        yaml.write(GROWTH, trigger("growth-t"));
        ConfigFile file = yaml.open(MAIN);
        yaml.write(GROWTH, trigger("growth-second"));
        reloaded(file);

        yaml.write(GROWTH, "{");
        reloaded(file);
        yaml.write("teams/fin/a.yaml", trigger("fin-open"));
        Config config = reloaded(file);

        assertThat(names(config)).containsExactly("orders", "growth-second", "fin-open");
        assertThat(config.frozen("growth-second")).isFalse();
        assertThat(config.teams().get(0).fault().orElseThrow()).startsWith("Its last good version stays in force");

        yaml.write("landed.yaml", MAIN.replace("orders:", "growth-second:"));
        assertThatThrownBy(() -> reloaded(file)).hasMessageContaining("whose last good version still applies");
    }

    @Test
    void aTeamCannotFillTheHeapOrTakeEveryThread() throws InvalidConfig {
        yaml.write("teams/growth/large", "x".repeat(1_000_000));
        String aliases = "x-a: &a [" + "1,".repeat(1_000) + "]\nx-b: [" + "*a,".repeat(500) + "]";
        String labels = numbered(100, "l%d: '${file:large}'");

        for (String text : List.of(aliases, "triggers: {growth-t: {tables: a.b.c, labels: {" + labels + "}}}")) {
            yaml.write(GROWTH, text);
            assertThat(yaml.open(MAIN).config().teams().get(0).problem()).contains("may hold together");
        }
        yaml.write(GROWTH, "subscribers: {" + numbered(501, "growth-%d: {stdout: {}}") + "}");
        assertThat(yaml.open(MAIN).config().teams().get(0).problem()).contains("growth-500: is over the limit");
    }

    @Test
    void aTeamThatMisspellsItsTriggerIsBrokenAlone() throws Exception {
        yaml.write(GROWTH, trigger("growth-churn") + "\njobs: {growth-j: {triggers: growth-chrun, worker: {}}}");

        assertThat(yaml.open(MAIN).config().teams())
                .satisfiesExactly(
                        growth -> assertThat(growth.problem()).contains("Did you mean growth-churn?"),
                        fin -> assertThat(fin.problem()).isNull());
    }

    @Test
    void aTeamCannotRemoveATriggerThatATrustedJobNames() throws Exception {
        String main = MAIN + "jobs: {audit: {triggers: [growth-churn, fin-close, orders], worker: {}}}";
        yaml.write(GROWTH, trigger("growth-churn"));
        assertThat(yaml.open(main).config().teams()).noneMatch(Team::frozen);

        yaml.write(GROWTH, trigger("growth-renamed"));

        assertThat(yaml.open(main).config().teams())
                .satisfiesExactly(
                        growth -> assertThat(growth.problem())
                                .contains("jobs.audit.triggers[0]: is not the name of a trigger"),
                        fin -> assertThat(fin.problem()).isNull());
    }

    private static String numbered(int count, String entry) {
        return IntStream.range(0, count).mapToObj(entry::formatted).collect(joining(", "));
    }

    private static String trigger(String name) {
        return "triggers: {" + name + ": {tables: a.b.c}}\n";
    }

    private static List<String> names(Config config) {
        return config.triggers().stream().map(Trigger::name).toList();
    }

    private static Config reloaded(ConfigFile file) throws InvalidConfig {
        file.reloadIfChanged();
        return file.reloadIfChanged().orElseThrow();
    }
}
