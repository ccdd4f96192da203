package dev.landed.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.demo.TestBroker;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.TopicReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
    private static final String TRIGGERS = "triggers: {gold: {each: 'shop.gold.*', fire-on: refresh}}\n";

    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @TempDir
    Path folder;

    @Test
    void aMissingTopicFailsUntilItExistsAndNothingIsCreatedOrSent(@TempDir Path brokerFolder) throws IOException {
        account.filledTables("shop.gold", 2);
        try (TestBroker broker = TestBroker.startFrom(DaemonProcess.HOME, brokerFolder);
                TopicReader topic = new TopicReader(broker, "landed");
                DaemonProcess landed = new DaemonProcess(
                        folder, account.yaml() + TRIGGERS + """
                        kafka: {bootstrap.servers: '%s'}
                        subscribers: {bus: {kafka: {topic: landed}}}
                        """.formatted(broker.bootstrapServers()))) {
            CommandResult missing = landed.run("doctor");
            assertThat(missing.exitCode()).isEqualTo(1);
            assertThat(missing.stdout()).contains("Topic landed does not exist", "2 subjects would fire", "1 failure");
            assertThat(missing.stderr()).isEmpty();
            assertThat(broker.topics()).doesNotContain("landed");

            broker.createTopic("landed");
            JsonNode report = new ObjectMapper()
                    .readTree(landed.run("doctor", "--json").orThrow().stdout());
            assertThat(report.get("healthy").asBoolean()).isTrue();
            assertThat(report.at("/forecast/triggers/0/now/fire").asInt()).isEqualTo(2);
            assertThat(topic.records()).isEmpty();
            assertThat(folder).isDirectoryNotContaining("glob:**.db*");
        }
    }

    @Test
    void theProbeSaysWhatItCostsAndKeepsItsJsonClean() throws IOException {
        account.filledTables("shop.gold", 1);
        try (DaemonProcess landed =
                new DaemonProcess(folder, account.yaml() + TRIGGERS + "subscribers: {out: {stdout: {}}}")) {
            CommandResult probe =
                    landed.run("doctor", "--probe", "1s", "--json").orThrow();
            assertThat(probe.stderr())
                    .isEqualTo("Probing for 1s. No warehouse is configured, and the probe wakes none.\n");
            assertThat(new ObjectMapper()
                            .readTree(probe.stdout())
                            .at("/probe/0/answer")
                            .asText())
                    .isEqualTo("yes");

            CommandResult misused = landed.run("doctor", "--probe", "soon");
            assertThat(misused.exitCode()).isEqualTo(2);
            assertThat(misused.stderr()).contains("'soon' is not a duration");
        }
    }
}
