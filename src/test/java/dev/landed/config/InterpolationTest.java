package dev.landed.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Interpolation;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpolationTest {
    private static final List<String> PIECES = List.of(
            "$", "{", "}", "${", "$${", ":-", "file:", "A", "EMPTY", "UNSET", "f", " ", "\n", "\0", "/", "é", "\ud83d");

    private final Interpolation filler =
            new Interpolation(Map.of("A", "one", "EMPTY", "", "NESTED", "${A}"), "", Path.of("etc"), file -> {
                if (!file.equals(Path.of("etc/f"))) {
                    throw new NoSuchFileException(file.toString());
                }
                return "from ${A} file\r\n";
            });

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${A}.${A}          | one.one
            ${UNSET:-a:-b}     | a:-b
            ${EMPTY:-two}      | two
            ${A:-two}          | one
            [${EMPTY}]         | []
            $${A}              | ${A}
            $A $$ $ {A}        | $A $$ $ {A}
            ${NESTED}          | ${A}
            [${file:f}]        | [from ${A} file]
            """)
    void referencesAreFilledInOnce(String written, String text) {
        assertThat(filler.apply(written)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${B}${C}        | B is not set; the environment variable C is not set
            ${A             | never closed
            ${A:two}        | none of ${NAME}
            ${}             | none of ${NAME}
            ${B:-${A}}      | inside another
            ${file:g}       | the file 'g' does not exist
            """)
    void aBadReferenceIsExplained(String written, String message) {
        assertThatThrownBy(() -> filler.apply(written)).hasMessageContaining(message);
    }

    @Test
    void anyTextGivesAValueOrAClearErrorAndCanBeWrittenLiterally() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(random.nextInt(9), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());

            assertThat(filler.apply(text.replace("${", "$${"))).isEqualTo(text);
            try {
                filler.apply(text);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageMatching("(?s)(has |must be |the (file|environment variable) ).*");
            }
        }
    }

    @Test
    void aDamagedConfigurationGivesAReportAndNeverACrash(@TempDir Path folder) throws Exception {
        String example = Files.readString(Path.of("config/landed.yaml"))
                .replaceAll("(?m)^( *)# (?= *[a-z.-]+:( |$))", "$1")
                .replaceAll("#.*", "");
        List<String> damage = List.of(
                "",
                ":",
                " ",
                "\n",
                "\t",
                "[",
                "]",
                "{",
                "}",
                ",",
                "'",
                "\"",
                "&a ",
                "*a",
                "<<: ",
                "? ",
                "- ",
                "|",
                "!!set ",
                "!!null ",
                "~",
                "${",
                "*",
                "\"\\0\"",
                "\"\\ud800\"",
                "\"\\UFFFFFFFF\"",
                "%",
                "---\n",
                "9".repeat(30));
        Yaml yaml = new Yaml(folder, Map.of("TRAINER_SECRET", Yaml.WHSEC, "ONCALL_TOKEN", "t", "KEY_PASSPHRASE", "p"));
        Random random = new Random(2);
        Set<String> messages = new HashSet<>();
        for (int i = 0; i < 1500; i++) {
            StringBuilder text = new StringBuilder(example);
            int at = random.nextInt(text.length());
            int end = random.nextBoolean() ? at + random.nextInt(3) : Math.max(at, text.indexOf("\n", at));
            text.replace(at, end, damage.get(random.nextInt(damage.size())));

            yaml.report(text.toString()).problems().forEach(problem -> messages.add(problem.message()));
        }
        assertThat(messages)
                .hasSizeGreaterThan(30)
                .noneMatch(message -> message.matches("null|.*(Exception|java\\.).*"));
    }
}
