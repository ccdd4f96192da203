package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Child;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class ClassArchiveIT {
    @Test
    void theDaemonAndCommandsUseTheArchiveAndAStaleOneIsIgnoredInSilence(@TempDir Path root) throws IOException {
        Path home = Files.createDirectory(root.resolve("landed"));
        CommandResult.of("cp", "-R", DaemonProcess.HOME + "/bin", DaemonProcess.HOME + "/lib", home.toString())
                .orThrow();
        // Like the image, it has the demo folder only while the script runs.
        Path demo = Files.createSymbolicLink(home.resolve("demo"), DaemonProcess.HOME.resolve("demo"));
        ProcessBuilder archive = new ProcessBuilder(home + "/bin/landed-archive-classes");
        archive.environment().put("JAVA_HOME", System.getProperty("java.home"));
        assertThat(Child.start(archive).awaitExit(Duration.ofMinutes(5))).isZero();
        Files.delete(demo);

        try (SimulatedAccount account = new SimulatedAccount();
                DaemonProcess daemon = new DaemonProcess(root.resolve("team"), account.yaml() + """
                        triggers: {orders: {tables: [shop.gold.t0]}}
                        subscribers: {console: {stdout: {}}}
                        """)) {
            account.filledTables("shop.gold", 1);
            Path classes = daemon.directory().resolve("classes.log");
            daemon.launcher(List.of(home + "/bin/landed")).env("LANDED_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
            daemon.start()
                    .await("the event")
                    .until(() -> Envelope.printedBy(daemon).size() == 1);
            assertThat(Files.readString(classes)).contains("dev.landed.watch.Watcher source: shared objects file");

            daemon.env("LANDED_JAVA_OPTS", "-Xlog:class+load:file=status.log");
            assertThat(daemon.run("status").orThrow().stderr()).isEmpty();
            Path ofStatus = daemon.directory().resolve("status.log");
            assertThat(Files.readString(ofStatus)).contains("dev.landed.cli.Screen source: shared objects file");

            Files.setLastModifiedTime(home.resolve("lib/quarkus/generated-bytecode.jar"), FileTime.fromMillis(0));
            CommandResult stale = daemon.run("status", "--json").orThrow();
            assertThat(Files.readString(ofStatus)).contains("dev.landed.cli.Screen source: file:");
            assertThat(stale.stdout()).startsWith("{");
            assertThat(stale.stderr()).isEmpty();
        }
    }
}
