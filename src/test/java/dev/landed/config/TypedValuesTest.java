package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.event.template.JsonTemplate;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values of {@code parameters} and {@code body}, which no key gives a type. */
class TypedValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            False                | false                | 0
            TRUE                 | true                 | 0
            Null                 | null                 | 0
            1.0                  | 1.0                  | 0
            0.10                 | 0.10                 | 0
            1e-3                 | 0.001                | 0
            .5                   | 0.5                  | 0
            +7                   | 7                    | 0
            0x1F                 | 31                   | 0
            12345678901234567890 | 12345678901234567890 | 0
            3.10                 | 3.10                 | 1
            "3.10"               | text                 | 0
            "False"              | text                 | 0
            fAlse                | text                 | 0
            no                   | text                 | 0
            010                  | text                 | 0
            1_000                | text                 | 0
            2026-01-01           | text                 | 0
            """)
    void aValueHasTheTypeThatYaml12GivesIt(String written, String json, int warnings) throws Exception {
        ConfigFile file = new Yaml(folder)
                .open(Yaml.with(
                        "jobs: {j: {triggers: orders, airflow: {url: 'https://airflow.test', dag: d, token: t}, parameters: {x: "
                                + written + "}}}"));

        JsonTemplate value = file.config().jobs().get(0).parameters().fields().get("x");

        assertThat(
                        value instanceof JsonTemplate.Constant constant
                                ? constant.value().toString()
                                : "text")
                .isEqualTo(json);
        assertThat(file.warnings()).hasSize(warnings);
    }
}
