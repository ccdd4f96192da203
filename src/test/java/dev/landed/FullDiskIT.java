package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A limit on the size of the daemon's files stands in for a full disk, since it needs no root and can be lifted. */
@EnabledOnOs(OS.LINUX)
@ExtendWith(ShowDaemonOutput.class)
class FullDiskIT {
    @Test
    void aStoreThatCannotWriteMovesNoCursorSaysWhyAndResumesByItself(@TempDir Path directory) {
        try (SimulatedAccount account = new SimulatedAccount();
                DaemonProcess daemon = new DaemonProcess(directory, account.yaml() + """
                        triggers: {orders: {tables: [shop.gold.t0]}}
                        subscribers: {console: {stdout: {}}}
                        """)) {
            StoreReader store = StoreReader.of(daemon);
            SimulatedTable orders = account.filledTables("shop.gold", 1).get(0);
            daemon.start();
            store.awaitDeliveries("delivered", 1);
            List<String> cursors = store.cursors();

            limitFileSize(daemon, "0");
            Instant landed = orders.refresh();
            daemon.awaitLog("disk");
            assertThat(store.cursors()).isEqualTo(cursors);
            assertThat(Envelope.printedBy(daemon)).hasSize(1);
            assertThat(daemon.get("/q/health/live").statusCode()).isEqualTo(200);

            limitFileSize(daemon, "unlimited");
            store.awaitDeliveries("delivered", 2);
            assertThat(store.events().get(1).dataTimestamp()).isEqualTo(landed);
            daemon.await("the event")
                    .untilAsserted(() -> assertThat(Envelope.printedBy(daemon)).isEqualTo(store.events()));
            daemon.awaitReady();
        }
    }

    private static void limitFileSize(DaemonProcess daemon, String bytes) {
        CommandResult.of("prlimit", "--pid", Long.toString(daemon.pid()), "--fsize=" + bytes + ":")
                .orThrow();
    }
}
