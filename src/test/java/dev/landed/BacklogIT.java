package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.faults.DeliveryAudit;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.Receiver;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class BacklogIT {
    private static final int TABLES = 1_000;
    private static final int ROUNDS = 20;

    @Test
    void aBacklogLargerThanTheHeapDrainsInOrder(@TempDir Path directory) throws IOException {
        try (SimulatedAccount account = new SimulatedAccount();
                Receiver receiver = Receiver.start();
                DaemonProcess daemon = new DaemonProcess(
                        directory,
                        account.yaml() + """
                        triggers: {gold: {each: shop.gold.*, fire-on: refresh, labels: {padding: %s}}}
                        subscribers: {hook: {webhook: {url: '%s', secrets: ['%s'], concurrency: 64}}}
                        """.formatted("x".repeat(6_400), receiver.url(), Receiver.SECRET))) {
            StoreReader store = StoreReader.of(daemon);
            List<SimulatedTable> tables = account.filledTables("shop.gold", TABLES);
            receiver.stop();
            daemon.env("LANDED_JAVA_OPTS", "-Xmx128m").start();
            store.awaitDeliveries("pending", TABLES);
            for (int round = 2; round <= ROUNDS; round++) {
                account.refresh(tables);
                store.awaitDeliveries("pending", round * TABLES);
            }

            daemon.kill();
            receiver.restart();
            // Nothing refreshes from here on, and reading the tables five times a second would slow the drain.
            daemon.configure(Files.readString(daemon.configFile()).replace("interval: 200ms", "interval: 1h"))
                    .start();
            daemon.await("the backlog to drain")
                    .atMost(Duration.ofMinutes(8))
                    .pollInterval(Duration.ofMillis(250))
                    .until(() -> store.deliveries("pending") == 0);

            List<Envelope> stored = store.events();
            assertThat(stored.stream().mapToLong(event -> event.body().length()).sum())
                    .isGreaterThan(128L << 20);
            assertThat(DeliveryAudit.of(stored, Envelope.at(receiver)))
                    .matches(DeliveryAudit::passed)
                    .returns(TABLES * ROUNDS, audit -> audit.arrived() - audit.repeats());
        }
    }
}
