package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class ReloadIT {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String CONSOLE = "subscribers: {console: {stdout: {}}}\n";

    @AutoClose
    private final SimulatedAccount account = new SimulatedAccount();

    @TempDir
    private Path directory;

    @Test
    void editsAndSymlinkSwapsTakeEffectAndABadEditKeepsTheLastGoodOne() throws IOException {
        account.filledTables("shop.gold", 3);
        mount("v1", "triggers: {first: {tables: [shop.gold.t0]}}");
        Files.createSymbolicLink(directory.resolve("team.yaml"), Path.of("..data/team.yaml"));
        String common = account.yaml() + CONSOLE + "include: [team.yaml]\n";
        try (DaemonProcess daemon = new DaemonProcess(directory, common).start()) {
            awaitSubjects(daemon, "first");

            mount("v2", "triggers: {first: {tables: [shop.gold.t0]}, second: {tables: [shop.gold.t1]}}");
            awaitSubjects(daemon, "first", "second");

            daemon.configure(common + "triggers: {third: {tabels: [shop.gold.t2]}}");
            daemon.awaitLog("tabels");
            account.simulator().table("shop.gold.t0").refresh();
            awaitSubjects(daemon, "first", "second", "first");
            assertThat(daemon.isReady()).isTrue();

            daemon.configure(common.replace("200ms", "300ms") + "triggers: {third: {tables: [shop.gold.t2]}}");
            awaitSubjects(daemon, "first", "second", "first", "third");
            assertThat(daemon.stderr())
                    .containsOnlyOnce("only at the next restart")
                    .contains("The edit to poll");
        }
    }

    @Test
    void tokensReloadAndAnEditThatNeedsARestartIsAFaultUntilItIsUndone() throws IOException {
        account.filledTables("shop.gold", 1);
        Path secret = Files.writeString(directory.resolve("oncall"), "the-old-secret-of-oncall");
        String yaml = account.yaml() + CONSOLE + """
                triggers: {first: {tables: [shop.gold.t0]}}
                http: {port: $PORT, tokens: {oncall: {secret: "${file:oncall}"}}}
                """;
        try (DaemonProcess daemon = new DaemonProcess(directory, yaml).start()) {
            assertThat(status(daemon, "the-old-secret-of-oncall").statusCode()).isEqualTo(200);

            String renewed = "the-new-secret-of-oncall";
            Files.writeString(secret, renewed);
            daemon.configure(yaml.replace("200ms", "300ms"));
            daemon.await("the fault")
                    .untilAsserted(() -> assertThat(status(daemon, renewed).body())
                            .contains("The edit to poll takes effect only at the next restart"));
            assertThat(status(daemon, "the-old-secret-of-oncall").statusCode()).isEqualTo(401);
            assertThat(daemon.get("/q/metrics").body()).contains("landed_config_valid 0");

            daemon.configure(yaml);
            daemon.await("the fault's end")
                    .untilAsserted(
                            () -> assertThat(status(daemon, renewed).body()).doesNotContain("restart"));
            assertThat(daemon.get("/q/metrics").body()).contains("landed_config_valid 1");
        }
    }

    @Test
    void noKafkaClientStartsUntilASubscriberNeedsOne() throws IOException {
        account.filledTables("shop.gold", 1);
        try (ServerSocket kafka = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String common = account.yaml() + """
                    kafka: {bootstrap.servers: '127.0.0.1:%s'}
                    triggers: {first: {tables: [shop.gold.t0]}}
                    """.formatted(kafka.getLocalPort());
            try (DaemonProcess daemon = new DaemonProcess(directory, common + CONSOLE).start()) {
                awaitSubjects(daemon, "first");
                kafka.setSoTimeout(1);
                assertThatThrownBy(kafka::accept).isInstanceOf(SocketTimeoutException.class);
                assertThat(threadsOf(daemon)).doesNotContain("kafka-");

                daemon.configure(common + "subscribers: {bus: {kafka: {topic: orders}}}");
                daemon.await("a Kafka client")
                        .ignoreException(SocketTimeoutException.class)
                        .untilAsserted(() -> {
                            account.simulator().table("shop.gold.t0").refresh();
                            kafka.accept().close();
                        });
                assertThat(threadsOf(daemon)).contains("kafka-");
            }
        }
    }

    private static HttpResponse<String> status(DaemonProcess daemon, String token) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(daemon.url()).resolve("/api/v1/status"))
                .header("Authorization", "Bearer " + token)
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    /** Updates a folder as Kubernetes updates a mounted ConfigMap. */
    private void mount(String version, String yaml) throws IOException {
        Files.writeString(Files.createDirectory(directory.resolve(version)).resolve("team.yaml"), yaml);
        Path link = Files.createSymbolicLink(directory.resolve("..data_tmp"), Path.of(version));
        Files.move(link, directory.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void awaitSubjects(DaemonProcess daemon, String... subjects) {
        daemon.await("events on standard output")
                .untilAsserted(() -> assertThat(Envelope.printedBy(daemon))
                        .extracting(Envelope::subject)
                        .containsExactly(subjects));
    }

    private static String threadsOf(DaemonProcess daemon) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return CommandResult.of(jcmd, Long.toString(daemon.pid()), "Thread.print")
                .orThrow()
                .stdout();
    }
}
