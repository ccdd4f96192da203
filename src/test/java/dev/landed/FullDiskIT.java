package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@EnabledOnOs(OS.LINUX)
@ExtendWith(ShowDaemonOutput.class)
class FullDiskIT {
    /** The disk is a real file system of 24 MB, which only the daemon can see. */
    @Test
    void aStoreThatFillsItsDiskRemovesFinishedEventsAndGoesOn(@TempDir Path directory) throws IOException {
        Path disk = Files.createDirectory(directory.resolve("disk"));
        List<String> onSmallDisk = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=24m tmpfs \"$0\" && exec \"$@\"",
                disk.toString());
        assumeTrue(
                CommandResult.of(Stream.concat(onSmallDisk.stream(), Stream.of("true"))
                                        .toArray(String[]::new))
                                .exitCode()
                        == 0,
                "This user may not mount a private file system");
        try (SimulatedAccount account = new SimulatedAccount();
                DaemonProcess daemon = new DaemonProcess(directory, account.yaml() + """
                        store: {url: 'jdbc:sqlite:disk/landed.db'}
                        triggers: {all: {each: 'shop.gold.*', fire-on: refresh, labels: {a: %1$s, b: %1$s, c: %1$s}}}
                        subscribers: {console: {stdout: {}}}
                        """.formatted("x".repeat(250)))) {
            List<SimulatedTable> tables = account.filledTables("shop.gold", 1_000);
            daemon.launcher(Stream.concat(onSmallDisk.stream(), Stream.of(DaemonProcess.HOME + "/bin/landed"))
                            .toList())
                    .start();
            for (int round = 1; round <= 9; round++) {
                long events = 1_000L * round;
                daemon.await(events + " events")
                        .until(() -> daemon.stdout().lines().count() == events);
                account.refresh(tables);
            }

            assertThat(daemon.stderr()).contains("disk is almost full");
            daemon.await("the warning").untilAsserted(() -> {
                assertThat(daemon.get("/api/v1/status").body())
                        .contains("store-size", "oldest finished events were removed");
                assertThat(daemon.get("/q/metrics").body()).contains("landed_store_short_of_space 1.0");
            });
        }
    }

    /** A limit on the size of the daemon's files stands in for a disk that another program has filled. */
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
