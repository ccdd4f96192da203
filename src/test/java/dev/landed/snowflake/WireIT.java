package dev.landed.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Fakesnow;
import dev.landed.testing.PrivateCa;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of reply that depend on how the daemon's JVM is started. */
class WireIT {
    private static final String CONFIG = """
            snowflake: {account: acme, user: LANDED, token: any, url: '%s'}
            poll: {interval: 200ms, mode: fixed}
            triggers: {job: {tables: [db.s.t9]}}
            subscribers: {console: {stdout: {}}}
            """;

    @TempDir
    Path folder;

    @Test
    void firesOverTlsWithStillRunningRepliesAndChunks() throws Exception {
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "ca",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(
                                PrivateCa.shared().authorityPem().getBytes(UTF_8))));
        Path trustStore = folder.resolve("trusted.jks");
        try (var out = Files.newOutputStream(trustStore)) {
            trusted.store(out, "public".toCharArray());
        }
        try (Simulator snowflake = Simulator.start();
                var daemon = new DaemonProcess(
                        folder,
                        CONFIG.formatted(
                                snowflake.listenWithTls(PrivateCa.shared().sslContext())))) {
            snowflake.enable(Quirk.STILL_RUNNING_FIRST, Quirk.RESULTS_IN_CHUNKS);
            IntStream.range(0, 10).forEach(i -> snowflake.create("db.s.t" + i));
            snowflake
                    .table("db.s.t9")
                    .refresh(RefreshOutcome.inserted(1).at(Instant.parse("2026-05-07T10:00:00.123Z")));

            daemon.env("LANDED_JAVA_OPTS", "-Djavax.net.ssl.trustStore=" + trustStore)
                    .start();

            daemon.await("the event").until(() -> daemon.stdout().contains("2026-05-07T10:00:00.123Z"));
        }
    }

    @Test
    void holdsOnANullAndFiresWithExactMillisecondsOverArrow() throws Exception {
        Fakesnow fakesnow = Fakesnow.shared();
        fakesnow.execute(
                "CREATE DATABASE fake",
                "CREATE SCHEMA IF NOT EXISTS fake.public",
                """
                CREATE TABLE fake.public.listing (created_on TIMESTAMP_TZ, name VARCHAR, database_name VARCHAR,
                    schema_name VARCHAR, "rows" NUMBER(38, 0), data_timestamp TIMESTAMP_TZ)""",
                "INSERT INTO fake.public.listing VALUES ('2026-05-01 00:00:00+00:00', 'T9', 'DB', 'S', 27000, NULL)");
        try (var daemon = new DaemonProcess(folder, CONFIG.formatted(fakesnow.url())).start()) {
            daemon.await("the hold")
                    .until(() -> daemon.get("/api/v1/status").body().contains("never-refreshed"));
            assertThat(daemon.stdout()).isEmpty();

            fakesnow.execute("UPDATE fake.public.listing SET data_timestamp = '2026-05-07 12:00:00.123+02:00'");

            daemon.await("the event").until(() -> daemon.stdout().endsWith("\n"));
            assertThat(daemon.stdout()).contains("2026-05-07T10:00:00.123Z", "\"rows\":27000");
        }
    }
}
