package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(ShowDaemonOutput.class)
class StandardOutputIT {
    @Test
    void theDaemonsHoldsOnlyEventsThoughTheJvmLogsAndCrashes(@TempDir Path directory) {
        try (SimulatedAccount account = new SimulatedAccount();
                DaemonProcess daemon = new DaemonProcess(directory, account.yaml() + """
                        triggers: {t: {each: shop.gold.*, fire-on: refresh}}
                        subscribers: {console: {stdout: {}}}
                        """)) {
            account.filledTables("shop.gold", 1);
            String flags = "-Xlog:gc -XX:-CreateCoredumpOnCrash -XX:ErrorFile=" + directory.resolve("crash.log");
            daemon.env("LANDED_JAVA_OPTS", flags).start();
            daemon.await("an event").until(() -> daemon.stdout().contains("specversion"));

            CommandResult.of("sh", "-c", "kill -ILL " + daemon.pid());
            daemon.awaitExit();

            assertThat(daemon.stderr()).contains("Using Serial", "A fatal error has been detected");
            assertThat(daemon.stdout()).hasLineCount(1).startsWith("{");
        }
    }

    @Test
    void aCommandsHoldsNoComplaintOfTheJvm() {
        ProcessBuilder command =
                new ProcessBuilder(DaemonProcess.HOME.resolve("bin/landed").toString(), "--version");
        command.environment().put("LANDED_JAVA_OPTS", "-Xmx1m");

        CommandResult result = CommandResult.of(command);

        assertThat(result.stderr()).contains("Error occurred during initialization of VM");
        assertThat(result.stdout()).isEmpty();
    }

    @Test
    void theDaemonsHelpIsStillOnIt() {
        assertThat(DaemonProcess.landed("run", "--help").stdout()).contains("Run the daemon");
    }
}
