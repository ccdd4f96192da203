package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.ConfigMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobWarningsTest {
    private static final String VIEWER = "wall: {secret: a-secret-that-is-long-enough, role: viewer}";

    @TempDir
    Path directory;

    @Test
    void aWorkerJobNeedsATokenThatMayClaimOnceThereAreTokens() throws IOException {
        assertThat(warnings("worker", "")).isEmpty();
        assertThat(warnings("worker", VIEWER)).singleElement().asString().contains("train", "role: worker");
        assertThat(warnings("worker", VIEWER + ", gpu: {secret: '${UNSET_IN_CI}', role: worker}"))
                .isEmpty();
    }

    @Test
    void anExternalJobNeedsASubscriberToStartIt() throws IOException {
        assertThat(warnings("external", ""))
                .singleElement()
                .asString()
                .contains("no subscriber receives the events of t");
    }

    private List<ConfigMessage> warnings(String kind, String tokens) throws IOException {
        Path file = Files.writeString(directory.resolve("landed.yaml"), """
                snowflake: {account: acme, user: LANDED, token: x}
                triggers: {t: {tables: [db.s.t]}}
                jobs: {train: {triggers: [t], %s: {}}}
                http: {tokens: {%s}}
                """.formatted(kind, tokens));
        ConfigReport report = ConfigReport.on(file, Map.of(), true, Instant.EPOCH);
        assertThat(report.problems()).isEmpty();
        return report.warnings();
    }
}
