package dev.landed.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.Ports;
import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import dev.landed.testing.PrivateCa;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two replicas as production would have them, with TLS, tokens and PostgreSQL, and a secret wherever one can go. Every
 * question is put to the standby. The tests share them and run in order, since the later ones break things.
 */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuardedIT {
    private static final String PLANTED = "PLANTED";
    private static final String OPERATOR = PLANTED + "-operator-token";
    private static final String VIEWER = PLANTED + "-viewer-token";
    private static final String SIGNING_KEY =
            Base64.getEncoder().encodeToString((PLANTED + "-".repeat(25)).getBytes(UTF_8));
    private static final List<String> REPLIES = new ArrayList<>();
    private static final HttpClient HTTPS =
            HttpClient.newBuilder().sslContext(PrivateCa.shared().sslContext()).build();

    private static SimulatedAccount account;
    private static Postgres postgres;
    private static Receiver receiver;
    private static DaemonProcess leader;
    private static DaemonProcess standby;
    private static SimulatedTable table;
    private static String encryptedKey;
    private static String yaml;
    private static Path authority;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        account = new SimulatedAccount();
        postgres = Postgres.start();
        receiver = Receiver.start().answer(Reply.status(500));
        table = account.simulator().create("db.s.t").alter("text", "SELECT '" + PLANTED + "-sql'");
        table.refresh();
        encryptedKey = encrypted(PLANTED + "-passphrase");
        authority = Files.writeString(
                directory.resolve("ca.pem"), PrivateCa.shared().authorityPem());
        Files.writeString(directory.resolve("cert.pem"), PrivateCa.shared().serverCertificatePem());
        Files.writeString(directory.resolve("key.pem"), PrivateCa.shared().serverKeyPem());
        Files.writeString(
                directory.resolve("snowflake.p8"),
                "-----BEGIN ENCRYPTED PRIVATE KEY-----\n" + encryptedKey + "\n-----END ENCRYPTED PRIVATE KEY-----\n");
        yaml = account.yaml("LANDED", "private-key-file: ../snowflake.p8, private-key-passphrase: PLANTED-passphrase")
                + """
                store: {url: '%s&sslpassword=PLANTED-url', password: PLANTED-store}
                kafka:
                  bootstrap.servers: 127.0.0.1:%d
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required username="landed" password="PLANTED-kafka";
                http:
                  port: $PORT
                  tls: {certificate-file: ../cert.pem, key-file: ../key.pem}
                  tokens: {oncall: {secret: %s, role: operator}, wall: {secret: %s, role: viewer}}
                triggers: {job: {tables: [db.s.t]}}
                subscribers:
                  console: {stdout: {}, events: [landed, health]}
                  bus: {kafka: {topic: landed}}
                  hook:
                    webhook:
                      url: http://127.0.0.1:%d/PLANTED-path?key=PLANTED-query
                      secrets: [whsec_%s]
                      headers: {X-Api-Key: PLANTED-header}
                """.formatted(
                        postgres.newDatabase().url(), Ports.free(), OPERATOR, VIEWER, receiver.port(), SIGNING_KEY);
        leader = new DaemonProcess(directory.resolve("leader"), yaml).launch();
        leader.await("the first event").until(() -> !leader.stdout().isEmpty());
        standby = new DaemonProcess(directory.resolve("standby"), yaml).launch();
        standby.awaitLog("Landed is running");
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {standby, leader, receiver, postgres, account}) {
            if (part != null) {
                part.close();
            }
        }
    }

    @Test
    @Order(1)
    void everyPathButTheProbesAndMetricsNeedsAToken() throws Exception {
        for (String path : List.of("/", "/api/v1/status", "/q/openapi", "/nothing", "/q/health/../openapi")) {
            HttpResponse<String> refused = get(standby, path, null);
            assertThat(refused.statusCode()).as(path).isEqualTo(401);
            assertThat(refused.headers().allValues("WWW-Authenticate"))
                    .anyMatch(challenge -> challenge.startsWith("Basic "));
        }
        for (String path : List.of("/q/health/live", "/q/health/ready", "/q/metrics")) {
            assertThat(get(standby, path, null).statusCode()).as(path).isEqualTo(200);
        }
        String browser = "Basic " + Base64.getEncoder().encodeToString(("anyone:" + VIEWER).getBytes(UTF_8));
        assertThat(get(standby, "/q/openapi", browser).statusCode()).isEqualTo(200);
        assertThat(get(standby, "/api/v1/status", "Bearer " + PLANTED + "-wrong")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    @Order(2)
    void aViewerReadsAndAnOperatorActsThroughTheStandby() {
        assertThat(landed("", "status").stderr()).contains("Set LANDED_TOKEN");
        CommandResult refused = landed(VIEWER, "pause", "trigger", "job");
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.stderr()).contains("Token wall has the role viewer");

        landed(OPERATOR, "pause", "subscriber", "console").orThrow();

        assertThat(landed(VIEWER, "why", "job").orThrow().stdout())
                .contains("job: waiting")
                .containsPattern("pause subscriber console +oncall");
        landed(OPERATOR, "resume", "subscriber", "console").orThrow();
        assertThat(landed(VIEWER, "status", "--search", "Db.s", "--state", "waiting", "--trigger", "job")
                        .orThrow()
                        .stdout())
                .containsPattern("job +waiting");
    }

    @Test
    @Order(3)
    void aPrivateAuthorityIsTrustedOnlyWhenItIsNamed() {
        String url = "https://localhost:" + standby.port();

        assertThat(landed(VIEWER, "events", "--url", url).stderr()).contains("is not trusted", "--ca-file");
        assertThat(landed(VIEWER, "events", "--url", url, "--ca-file", authority.toString())
                        .orThrow()
                        .stdout())
                .contains("first-run");
        assertThat(landed(VIEWER, "events", "--url", standby.url()).stderr()).contains("Check whether it speaks https");
    }

    @Test
    @Order(4)
    void nothingPlantedComesOutWhateverFails() throws Exception {
        table.suspend();
        leader.await("a health event").until(() -> leader.stdout().contains("suspended"));
        leader.configure(yaml.replace("secrets: [", "secrets: [PLANTED-malformed, "));
        account.simulator().inject(Fault.error(630));
        standby.await("every fault")
                .untilAsserted(() -> assertThat(get(standby, "/api/v1/status", "Bearer " + VIEWER)
                                .body())
                        .contains(
                                "\"source\":\"scope\"",
                                "\"source\":\"configuration\"",
                                "\"source\":\"subscriber\",\"name\":\"hook\"",
                                "\"source\":\"subscriber\",\"name\":\"bus\""));
        for (DaemonProcess replica : List.of(leader, standby)) {
            for (String path : List.of(
                    "/",
                    "/why?name=job",
                    "/api/v1/subjects",
                    "/api/v1/why?name=job",
                    "/api/v1/why?name=db.s.t",
                    "/api/v1/events",
                    "/q/metrics",
                    "/q/health",
                    "/q/openapi")) {
                assertThat(get(replica, path, "Bearer " + VIEWER).statusCode())
                        .as(path)
                        .isEqualTo(200);
            }
        }
        assertThat(landed(VIEWER, "status").stdout()).contains("! The last edit", "! Subscriber hook is failing");

        postgres.stop();
        HttpResponse<String> outage = get(standby, "/api/v1/why?name=job", "Bearer " + VIEWER);
        assertThat(outage.statusCode()).isEqualTo(503);
        assertThat(outage.body()).contains("\"detail\":\"The PostgreSQL store failed");

        Receiver.Request sent = receiver.requests().get(0);
        assertThat(sent.path()).contains(PLANTED);
        assertThat(sent.header("X-Api-Key")).contains(PLANTED);
        assertThat(Stream.concat(
                        REPLIES.stream(), Stream.of(leader.stderr(), leader.stdout(), standby.stderr(), sent.body())))
                .allSatisfy(text -> assertThat(text)
                        .doesNotContainIgnoringCase(PLANTED)
                        .doesNotContain(SIGNING_KEY, encryptedKey.substring(100, 140)));
    }

    private static CommandResult landed(String token, String... arguments) {
        CommandResult outcome = standby.env("LANDED_TOKEN", token).run(arguments);
        REPLIES.add(outcome.output());
        return outcome;
    }

    private static HttpResponse<String> get(DaemonProcess replica, String path, String authorization)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("https://localhost:" + replica.port() + path));
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        HttpResponse<String> reply =
                HTTPS.send(request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
        REPLIES.add(reply.headers().map() + reply.body());
        return reply;
    }

    private static String encrypted(String passphrase) throws GeneralSecurityException, IOException {
        String algorithm = "PBEWithSHA1AndDESede";
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.ENCRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(passphrase.toCharArray())));
        byte[] sealed = cipher.doFinal(account.key().pair().getPrivate().getEncoded());
        return Base64.getEncoder()
                .encodeToString(new EncryptedPrivateKeyInfo(cipher.getParameters(), sealed).getEncoded());
    }
}
