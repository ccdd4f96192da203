package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.TestBroker;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.FakeSlack;
import dev.landed.testing.Receiver;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.InstantSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Trouble of the daemon's own reaches people, with the packaged daemon and a real broker. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class UntoldTroubleIT {
    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @AutoClose
    private final FakeSlack slack = new FakeSlack(InstantSource.system());

    @AutoClose
    private final Receiver monitor = Receiver.start();

    @TempDir
    private Path directory;

    @Test
    void slackHearsOfAStoppedBrokerAndOfItsReturn() throws Exception {
        SimulatedTable table = account.simulator().create("shop.gold.orders");
        table.refresh();
        try (TestBroker broker = TestBroker.start(directory.resolve("broker"));
                DaemonProcess daemon = new DaemonProcess(
                        directory,
                        account.yaml()
                                + """
    heartbeat: %s
    kafka: {bootstrap.servers: '%s', max.block.ms: 2000, request.timeout.ms: 2000, delivery.timeout.ms: 3000}
    triggers: {orders: {tables: shop.gold.orders}}
    subscribers: {bus: {kafka: {topic: orders}}, chat: {slack: {url: '%s'}}}
    """.formatted(monitor.url(), broker.bootstrapServers(), slack.receiver.url()))) {
            broker.createTopic("orders");
            daemon.start()
                    .await("all to be well")
                    .until(() -> daemon.run("status", "--check").exitCode() == 0);

            broker.kill();
            table.refresh();
            daemon.await("the problem")
                    .until(() -> daemon.get("/api/v1/status").body().contains("subscriber-failing"));
            assertThat(daemon.run("status", "--check").exitCode()).isOne();
            // The five minutes that an outage must last pass in the store alone. EveryProblemTest waits them out.
            try (Connection store = DriverManager.getConnection(
                            "jdbc:sqlite:" + directory.resolve("landed.db") + "?busy_timeout=10000");
                    Statement sql = store.createStatement()) {
                sql.execute("UPDATE problems SET since = since - 300000, send_at = send_at - 300000");
            }
            daemon.await("the alert").until(() -> slack.messages().size() == 1);
            broker.restart();
            daemon.await("the recovery").until(() -> slack.messages().size() == 2);

            assertThat(slack.messages().get(0)).contains("Subscriber bus is failing", "landed events --missed-by bus");
            assertThat(slack.messages().get(1)).contains("Recovered after");
            assertThat(monitor.requests())
                    .as("beats, which a subscriber's outage does not stop")
                    .isNotEmpty()
                    .allMatch(beat -> beat.method().equals("GET"));
            assertThat(daemon.stderr()).doesNotContain(monitor.url());
        }
    }

    @Test
    void killingTheDaemonStopsTheHeartbeat() {
        try (DaemonProcess daemon = new DaemonProcess(
                directory,
                account.yaml() + "heartbeat: " + monitor.url()
                        + "\ntriggers: {orders: {tables: a.b.c}}\nsubscribers: {console: {stdout: {}}}")) {
            daemon.start().await("a beat").until(() -> monitor.requests().size() == 1);
            daemon.kill();

            Awaitility.await()
                    .during(Duration.ofSeconds(62))
                    .atMost(Duration.ofSeconds(70))
                    .until(() -> monitor.requests().size() == 1);
        }
    }
}
