package dev.landed.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.snowflake.TableName;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class YamlFormsTest {
    private static final String CLEAN = Yaml.SNOWFLAKE + Yaml.SUBSCRIBERS + """
            poll:
              mode: fixed
              history-interval: never
            triggers:
              orders:
                tables:
                  - db.s."Straße"
                fire-on: change
                min-interval: 15m
            """;

    @TempDir
    Path folder;

    private Yaml yaml;

    @BeforeEach
    void start() {
        yaml = new Yaml(folder);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-8,false"})
    void aFileSavedOnWindowsMeansTheSame(Charset charset, boolean mark) throws Exception {
        String text = (mark ? "\uFEFF" : "") + CLEAN.replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("windows.yaml"), text, charset);

        assertThat(ConfigFile.open(file, Map.of()).config())
                .isEqualTo(yaml.open(CLEAN).config());
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE", "UTF-16BE"})
    void utf16WithoutItsMarkIsRefused(Charset charset) throws Exception {
        Path file = Files.writeString(folder.resolve("unmarked.yaml"), CLEAN, charset);
        Files.writeString(folder.resolve("token"), "secret", charset);

        assertThatThrownBy(() -> ConfigFile.open(file, Map.of())).hasMessageContaining("Save it as UTF-8");
        assertThat(yaml.problems("snowflake: {account: a, user: u, token: '${file:token}'}"))
                .singleElement()
                .asString()
                .contains("UTF-16 without a byte order mark");
    }

    @Test
    void letterCaseAndStraySpacesInValuesDoNotCount() throws Exception {
        String untidy = CLEAN.replace("fixed", "' Fixed '")
                .replace("never", "NEVER  ")
                .replace("change", "\"Change\u00a0\"")
                .replace("15m", "15 Minutes")
                .replace("db.s.", "DB . s .");

        assertThat(yaml.open(untidy).config()).isEqualTo(yaml.open(CLEAN).config());
    }

    @Test
    void anotherEncodingIsNamedWithItsLine() throws Exception {
        Path file = Files.writeString(folder.resolve("old.yaml"), CLEAN, Charset.forName("windows-1252"));

        assertThatThrownBy(() -> ConfigFile.open(file, Map.of())).hasMessageContaining("is not UTF-8 text at line 9");
    }

    @Test
    void charactersOutsideTheBasicPlaneSurviveAtAnyOffset() throws Exception {
        String rockets = "🚀".repeat(1500);
        for (String label : List.of(rockets, "x" + rockets)) {
            Config config = yaml.load("triggers: {t: {tables: a.b.c, labels: {k: " + label + "}}}");

            assertThat(config.triggers().get(0).labels()).containsEntry("k", label);
        }
    }

    @Test
    void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() throws Exception {
        Config config = yaml.load("""
                triggers:
                  a: &a {tables: a.b.c, min-interval: 1h}
                  b: &b {tables: a.b.d, min-interval: 2h, when: all}
                  c: {<<: [*a, *b], tables: a.b.e}""");

        Trigger merged = config.triggers().get(2);
        assertThat(merged.inputs()).containsExactly(Input.of(TableName.parse("a.b.e")));
        assertThat(merged.policy().minInterval()).hasHours(1);
        assertThat(merged.policy().when()).isEqualTo(Policy.When.ALL);
    }

    @Test
    void tenThousandTriggersCanShareAnAnchor() throws Exception {
        String triggers = IntStream.range(1, 10_000)
                .mapToObj(i -> "  t" + i + ": {<<: *rule, tables: [db.s.t" + i + "]}\n")
                .collect(joining("", "triggers:\n  t0: &rule {tables: db.s.t0, min-interval: 1h}\n", ""));

        assertThat(yaml.load(triggers).triggers())
                .hasSize(10_000)
                .allMatch(trigger -> Duration.ofHours(1).equals(trigger.policy().minInterval()));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void whatCannotBeReadIsRefusedWithItsCause(String text, String cause) {
        assertThat(yaml.report(text).problems()).singleElement().asString().contains(cause);
    }

    static Stream<Object[]> whatCannotBeReadIsRefusedWithItsCause() {
        String laughs = IntStream.range(1, 30)
                .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n")
                .collect(joining("", "a0: &a0 [x]\n", ""));
        String chain = IntStream.range(1, 5000)
                .mapToObj(i -> "a" + i + ": &a" + i + " {<<: *a" + (i - 1) + "}\n")
                .collect(joining("", "a0: &a0 {}\n", ""));
        return Stream.of(
                new Object[] {"", "landed.yaml: is empty"},
                new Object[] {"poll:\n  mode:\u00a0fixed", ":2: has a no-break space"},
                new Object[] {"poll:\n\u00a0\u00a0mode: fixed", ":2: has a no-break space"},
                new Object[] {"- a", "is not a map of settings"},
                new Object[] {Yaml.MINIMAL + Yaml.TRIGGERS, ":4: triggers: appears twice. The first is on line 2"},
                new Object[] {Yaml.MINIMAL + "---\n" + Yaml.MINIMAL, ":4: is not valid YAML: a second document"},
                new Object[] {"poll:\n\tmode: fixed", ":2: is not valid YAML: a tab"},
                new Object[] {"a: 1\ninclude: [${FILE}]", ":2: is not valid YAML: a [ or { is not closed"},
                new Object[] {"a: 1\nb: 'open\nc: 3\n", ":2: is not valid YAML: a quote is never closed"},
                new Object[] {"a: 🚀🚀\nb: \"c:\\q\"", ":2: is not valid YAML: a quote is never closed, or a backslash"
                },
                new Object[] {"a: 1\nb: *.yaml", ":2: is not valid YAML: a value starts with * but"},
                new Object[] {"a: 1\nb: @here", ":2: is not valid YAML: a value starts with one of @"},
                new Object[] {"a: 1\nb: c: d", ":2: is not valid YAML: a colon is out of place"},
                new Object[] {"a: 1\nb:c\nd: 2", ":2: is not valid YAML: a key lacks its colon"},
                new Object[] {"a:\n    b: 1\n  'c': 2", ":3: is not valid YAML: check the indentation"},
                new Object[] {"a: 1\nb: {c: 1\nd: 2\n", ":2: is not valid YAML: a [ or { is not closed"},
                new Object[] {"a: 1\nb: \u0007", ":2: has a control character"},
                new Object[] {"# ten bytes\n".repeat(1_000_000), "is larger than 10 MB"},
                new Object[] {"a: " + "x".repeat(9_000_000), ":1: has a line longer than"},
                new Object[] {"- a\n".repeat(500_000), "more than 400,000 keys and values"},
                new Object[] {"[".repeat(100_000), "nested more than 40 levels"},
                new Object[] {"a: &a {<<: *a}", "aliases that refer to themselves"},
                new Object[] {laughs, "or expand too far"},
                new Object[] {chain, "expand too far"});
    }
}
