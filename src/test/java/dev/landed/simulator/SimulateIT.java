package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.demo.Ports;
import dev.landed.testing.Child;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SimulateIT {
    @TempDir
    Path folder;

    @Test
    void servesAScenarioAndLogsItsCommits() throws IOException, SQLException {
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "tables: [{name: db.s.t, rows: {columns: [id], values: [[7]]}}]");
        Path log = folder.resolve("commits.jsonl");
        String launcher = DaemonProcess.HOME.resolve("bin/landed").toString();
        try (Child simulator = Child.start(new ProcessBuilder(
                launcher, "simulate", scenario.toString(), "--json", "--commit-log", log.toString()))) {
            await().atMost(Duration.ofMinutes(1)).until(() -> simulator.stdout().endsWith("\n"));
            String url = JSON.readTree(simulator.stdout()).path("url").asText();
            Instant logged = Instant.parse(
                    JSON.readTree(Files.readString(log)).path("data_timestamp").asText());

            try (var client =
                    new Client(DriverManager.getConnection(url + "&account=any&warehouse=xs", "anyone", "anything"))) {
                assertThat(client.column("data_timestamp", OnAnAccount.SHOW)).containsExactly(logged);
                assertThat(client.column("ID", "SELECT id FROM db.s.t")).containsExactly(7L);
            }
        }
    }

    @Test
    void runsABrokerWithATopicOnRequestAndSaysIfItsPortIsTaken() throws Exception {
        String scenario = "config/scenarios/ecommerce.yaml";
        String port = Integer.toString(Ports.free());
        String launcher = DaemonProcess.HOME.resolve("bin/landed").toString();
        try (Child simulator = Child.start(new ProcessBuilder(launcher, "simulate", scenario, "--kafka", port))) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> simulator.stdout().contains("bootstrap.servers: 127.0.0.1:" + port));

            try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", "127.0.0.1:" + port))) {
                assertThat(admin.listTopics().names().get()).containsExactly("refresh-landed");
            }
            var second = DaemonProcess.landed(
                    "simulate", Path.of(scenario).toAbsolutePath().toString(), "--kafka", port);
            assertThat(second.stderr()).isEqualTo("Port " + port + " is in use. Give --kafka another.\n");

            Child.signal(simulator.handle().pid(), "TERM");
            simulator.awaitExit(Duration.ofSeconds(30));
        }
    }

    @Test
    void aTimedStepThatCannotBePlayedIsReported() throws IOException {
        Path scenario = Files.writeString(folder.resolve("s.yaml"), "tables: [{name: db.s.t}]");
        String launcher = DaemonProcess.HOME.resolve("bin/landed").toString();
        try (Child simulator = Child.start(new ProcessBuilder(launcher, "simulate", scenario.toString(), "--json"))) {
            await().atMost(Duration.ofMinutes(1)).until(() -> simulator.stdout().endsWith("\n"));
            String control = JSON.readTree(simulator.stdout()).path("control").asText();

            CommandResult.of("curl", "--noproxy", "*", "-d", "{at: 1ms, do: drop, table: db.s.absent}", control)
                    .orThrow();

            await().atMost(Duration.ofMinutes(1)).until(() -> simulator.stderr().endsWith("\n"));
            assertThat(simulator.stderr())
                    .contains("was not played", "DB.S.ABSENT")
                    .hasLineCount(1);
        }
    }

    @Test
    void aScenarioThatIsNotThereIsBadUsage() {
        var result =
                DaemonProcess.landed("simulate", folder.resolve("absent.yaml").toString());

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr())
                .endsWith("absent.yaml: there is no such file\n")
                .hasLineCount(1);
    }
}
