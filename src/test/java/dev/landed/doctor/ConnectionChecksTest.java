package dev.landed.doctor;

import static dev.landed.doctor.Check.Status.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.store.Store;
import dev.landed.testing.Postgres;
import dev.landed.testing.PrivateCa;
import dev.landed.testing.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConnectionChecksTest extends DoctorFixture {

    @BeforeEach
    void fill() {
        snowflake.create("shop.gold.orders").refresh();
    }

    @Test
    void aWebhookIsReachedWithoutARequest() {
        try (Receiver receiver = Receiver.start()) {
            subscribers = webhook(receiver, "");
            assertThat(complaints()).isEmpty();
            assertThat(receiver.requests()).isEmpty();

            receiver.stop();
            assertThat(onlyComplaint("subscriber", FAILED).message())
                    .contains("No connection")
                    .doesNotContain("planted");
        }
    }

    @Test
    void aWebhooksCertificateIsHeldAgainstItsCaFile() throws IOException {
        try (Receiver receiver = Receiver.startTls()) {
            subscribers = webhook(receiver, "");
            assertThat(onlyComplaint("subscriber", FAILED).message()).contains("TLS");

            Files.writeString(folder.resolve("ca.pem"), PrivateCa.shared().authorityPem());
            subscribers = webhook(receiver, ", ca-file: ca.pem");
            assertThat(complaints()).isEmpty();
            assertThat(receiver.requests()).isEmpty();
        }
    }

    @Test
    void theHeartbeatsMonitorIsReachedWithoutABeat() {
        try (Receiver monitor = Receiver.start()) {
            more = "heartbeat: " + monitor.url() + "/planted";
            assertThat(complaints()).isEmpty();
            assertThat(monitor.requests()).isEmpty();

            monitor.stop();
            assertThat(onlyComplaint("heartbeat", FAILED).message()).doesNotContain("planted");
        }
    }

    @Test
    void aStoreThatCouldNotBeCreatedFails() {
        more = "store: {url: 'jdbc:sqlite:key.p8/state/landed.db'}";

        assertThat(onlyComplaint("store", FAILED).message()).contains("cannot be written");
    }

    @Test
    void anotherAccountsStoreFailsAndIsNotWritten() throws IOException {
        Store.open(config().config().store(), "other-account", clock).close();
        byte[] before = Files.readAllBytes(folder.resolve("landed.db"));

        assertThat(onlyComplaint("store", FAILED).message()).contains("other-account");
        assertThat(folder.resolve("landed.db")).hasBinaryContent(before);
    }

    @Test
    void anEmptyPostgresDatabaseIsNotMigrated() throws SQLException {
        Postgres.Database database = Postgres.shared().newDatabase();
        more = database.yaml();

        assertThat(complaints()).isEmpty();
        try (Connection connection = database.connect();
                ResultSet tables = connection.getMetaData().getTables(null, null, "%", new String[] {"TABLE"})) {
            assertThat(tables.next()).isFalse();
        }

        more = database.yaml().replace(database.url(), database.url().replaceFirst("(:\\d+/)\\w+", "$1absent"));
        assertThat(onlyComplaint("store", FAILED).message()).contains("absent");
    }

    private static String webhook(Receiver receiver, String more) {
        return "hook: {webhook: {url: '%s?key=planted', secrets: ['%s']%s}}"
                .formatted(receiver.url(), Receiver.SECRET, more);
    }
}
