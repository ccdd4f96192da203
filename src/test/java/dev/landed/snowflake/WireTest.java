package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.config.Given;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.testing.PrivateCa;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms of reply that a small result over plain HTTP never takes. {@code WireIT} has trusted TLS, and Arrow. */
class WireTest extends OnASimulator {
    private static final Scope GOLD = scope("db.gold.*");

    @Test
    void stillRunningRepliesAndChunksChangeNoAnswer() throws ReadFailure {
        create("db.gold.t", 40)
                .forEach(table -> snowflake.table(table.toString()).refresh());
        snowflake.create("db.gold.\"ü \"\"],[ \\ \uD83D\uDE00\"").refresh();
        JdbcAccount account = account(JdbcAccount.MOST_ROWS);
        List<ListedTable> plain = account.dynamicTables(GOLD);

        snowflake.enable(Quirk.STILL_RUNNING_FIRST, Quirk.RESULTS_IN_CHUNKS);

        assertThat(account.dynamicTables(GOLD)).hasSize(41).isEqualTo(plain);
        snowflake.inject(Fault.error(3001));
        assertThat(failureOf(() -> account.dynamicTables(GOLD)).lacksGrant()).isTrue();
    }

    @Test
    void aChunkThatCannotBeFetchedFailsTheWholeReadAndNamesTheFirewall() throws ReadFailure {
        create("db.gold.t", 2);
        snowflake.enable(Quirk.RESULTS_IN_CHUNKS);
        snowflake.inject(Fault.httpStatus(404).onChunks());
        JdbcAccount account = account();

        assertThat(failureOf(() -> account.dynamicTables(GOLD))).hasMessageContaining("SYSTEM$ALLOWLIST()");
        snowflake.heal();
        assertThat(account.dynamicTables(GOLD)).hasSize(2);
    }

    @Test
    void aStatementThatRunsOnPastOurDeadlineIsCancelled() throws ReadFailure {
        create("db.gold.t", 1);
        account().dynamicTables(GOLD);
        timeout = Duration.ofSeconds(2);

        snowflake.inject(Fault.slow(Duration.ofHours(1)));

        assertThat(failureOf(() -> account().dynamicTables(GOLD)).kind()).isEqualTo(ReadFailure.Kind.TIMEOUT);

        await().atMost(Duration.ofSeconds(30))
                .until(() -> snowflake.journal().statements().stream().anyMatch(sent -> sent.errorCode() == 604));
    }

    @Test
    void anUntrustedCertificateIsCalledATlsFailure() {
        url = snowflake.listenWithTls(PrivateCa.shared().sslContext());

        assertThat(failureOf(() -> account().dynamicTables(GOLD))).hasMessageContaining("TLS failed");
        assertThat(logins()).isZero();
    }

    /** Makes no connection: the failure is handed to the code that words it. */
    @ParameterizedTest
    @CsvSource({"false, acme-my-test.privatelink", "true, acme-my_test.privatelink"})
    void anErrorNamesTheHostThatTheDriverDials(boolean allowed, String host) {
        SnowflakeSettings settings = Given.config("""
                snowflake: {account: acme-my_test.privatelink, user: u, token: t, properties: {allowUnderscoresInHost: %s}}
                triggers: {job: {tables: [db.s.t]}}
                subscribers: {console: {stdout: {}}}
                """.formatted(allowed)).snowflake();
        var unknownHost = new SQLException("", "58030", ErrorCodes.NETWORK, new UnknownHostException());

        String message =
                new Failures(settings).ofLogin(unknownHost, new Properties()).getMessage();

        assertThat(message).contains("reached at " + host + ".snowflakecomputing.com: the host is not known");
        assertThat(message.contains("allowUnderscoresInHost")).isEqualTo(!allowed);
    }
}
