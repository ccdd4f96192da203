package dev.landed.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Simulator;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.PrivateCa;
import dev.landed.testing.Receiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's commands for trusting a private certificate authority. */
@Tag("slow")
class PrivateCaIT {
    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void snowflakeSlackAndPagerDutyAreReachedOnlyAfterThem(@TempDir Path folder) throws IOException {
        String commands = Page.at("docs/deploying.md").blocks().stream()
                .map(Page.Block::text)
                .filter(text -> text.contains("keytool"))
                .findFirst()
                .orElseThrow();
        try (Simulator snowflake = Simulator.start(Clock.systemUTC());
                ServerSocket proxy = tlsInFrontOf(snowflake.port());
                Receiver hosted = Receiver.startTls()) {
            snowflake.create("db.s.t").refresh();
            Files.writeString(folder.resolve("ca.crt"), PrivateCa.shared().authorityPem());
            // The driver would ask Snowflake's own server whether the certificate was revoked.
            Files.writeString(folder.resolve("landed.yaml"), """
                    snowflake:
                      {account: acme, user: LANDED, token: t, timeout: 20s, url: 'jdbc:snowflake://localhost:%d/', properties: {disableOCSPChecks: true}}
                    triggers: {t: {tables: db.s.t}}
                    subscribers:
                      chat: {slack: {url: '%2$s'}}
                      pager: {pagerduty: {url: '%2$s', routing-key: %3$s}}
                    """.formatted(
                            proxy.getLocalPort(), hosted.url(), FakePagerDuty.ROUTING_KEY));

            CommandResult before = doctorAfter("", folder);
            CommandResult after = doctorAfter(commands, folder);

            assertThat(before.stdout().lines().filter(line -> line.startsWith("failed")))
                    .as(before.output())
                    .hasSize(3);
            assertThat(after.exitCode()).as(after.output()).isZero();
        }
    }

    private static CommandResult doctorAfter(String commands, Path folder) {
        ProcessBuilder shell = new ProcessBuilder(
                        "sh",
                        "-ec",
                        commands + "\nexec \"$0\" doctor",
                        DaemonProcess.HOME
                                .resolve("bin/landed")
                                .toAbsolutePath()
                                .toString())
                .directory(folder.toFile());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return CommandResult.of(shell);
    }

    private ServerSocket tlsInFrontOf(int port) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        ServerSocket server =
                PrivateCa.shared().sslContext().getServerSocketFactory().createServerSocket(0, 50, loopback);
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = server.accept();
                    Socket plain = new Socket(loopback, port);
                    threads.execute(() -> pass(client, plain));
                    threads.execute(() -> pass(plain, client));
                }
            } catch (IOException closed) {
                // The test has ended.
            }
        });
        return server;
    }

    private static void pass(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException ended) {
            // Either side may hang up.
        }
    }
}
