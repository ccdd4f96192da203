package dev.landed.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} and {@code import-dbt}, as the archive runs them. */
@Tag("slow")
class OfflineCommandsIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path SHOP = Path.of("src/test/resources/dbt/manifest.json");

    @TempDir
    Path folder;

    @Test
    void theExamplePassesInCiButNeedsItsKeyToRun() {
        CommandResult inCi = landed("check", "-c", "config/landed.yaml", "--no-secrets");
        CommandResult whole = landed("check", "-c", "config/landed.yaml");

        assertThat(inCi.exitCode()).isZero();
        assertThat(inCi.stdout()).isEqualTo("config/landed.yaml is valid: 4 triggers, 1 subscriber.\n");
        assertThat(inCi.stderr()).startsWith("Not checked: config/landed.yaml:10: snowflake.private-key-file");
        assertThat(whole.exitCode()).isEqualTo(2);
        assertThat(whole.stderr())
                .startsWith("The configuration has 1 problem:")
                .hasLineCount(2);
    }

    @Test
    void aTeamsFileIsCheckedByItself() throws Exception {
        String own = Files.writeString(folder.resolve("own.yaml"), "triggers: {ml-t: {tables: a.b.c}}")
                .toString();
        String bare = Files.writeString(folder.resolve("bare.yaml"), "triggers: {t: {tables: a.b.c}}")
                .toString();

        assertThat(landed("check", "--team", own).orThrow().stdout()).contains("valid with the prefix ml-: 1 trigger");
        assertThat(landed("check", "--team", own, "--prefix", "fin-").stderr()).contains("must begin with fin-");
        CommandResult unprefixed = landed("check", "--team", bare);
        assertThat(unprefixed.exitCode()).isEqualTo(2);
        assertThat(unprefixed.stderr()).startsWith("No name there begins with a prefix");
    }

    @Test
    void problemsComeAsJsonToo() throws Exception {
        CommandResult outcome = landed("check", "-c", "config/landed.yaml", "--json");

        JsonNode report = JSON.readTree(outcome.stdout());
        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(report.get("valid").asBoolean()).isFalse();
        assertThat(report.at("/problems/0/key").asText()).isEqualTo("snowflake.private-key-file");
        assertThat(report.at("/problems/0/line").asInt()).isEqualTo(10);
    }

    @Test
    void aManifestOf200MegabytesStreamsThroughASmallHeap() throws Exception {
        JsonNode shop = JSON.readTree(SHOP.toFile());
        ObjectNode model = shop.withObject("/nodes/model.shop.sessions").put("raw_code", "select 1 -- ".repeat(1600));
        Path manifest = folder.resolve("manifest.json");
        try (Writer out = Files.newBufferedWriter(manifest)) {
            out.write("{\"metadata\": " + shop.get("metadata") + ", \"nodes\": {");
            for (int i = 0; i < 10_000; i++) {
                model.put("name", "m" + i).put("relation_name", "db.s.m" + i);
                out.write((i == 0 ? "" : ",") + "\"model.shop.m" + i + "\": " + model);
            }
            out.write("}}");
        }
        assertThat(Files.size(manifest)).isGreaterThan(200_000_000);

        CommandResult imported =
                landed("import-dbt", manifest.toString(), "--per-table").orThrow();

        Files.writeString(folder.resolve("dbt.yaml"), imported.stdout());
        Path main = Files.writeString(folder.resolve("landed.yaml"), """
                snowflake: {account: a, user: u, token: t, warehouse: xs}
                subscribers: {console: {stdout: {}}}
                include: [dbt.yaml]
                """);
        assertThat(landed("check", "-c", main.toString()).output()).contains("is valid: 10,000 triggers");
    }

    @Test
    void anImportThatCannotBeWrittenFails() {
        String launcher = DaemonProcess.HOME.resolve("bin/landed").toString();

        CommandResult outcome =
                CommandResult.of("sh", "-c", "\"$0\" import-dbt \"$1\" > /dev/full", launcher, SHOP.toString());

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr()).contains("could not be written");
    }

    @Test
    void anotherFileIsNoManifest() {
        CommandResult outcome = landed("import-dbt", "pom.xml");

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).startsWith("pom.xml is not JSON").hasLineCount(1);
    }

    private static CommandResult landed(String... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(DaemonProcess.HOME.resolve("bin/landed").toString());
        command.command().addAll(List.of(arguments));
        command.environment().put("LANDED_JAVA_OPTS", "-Xmx64m");
        return CommandResult.of(command);
    }
}
