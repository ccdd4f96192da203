package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginSessionTest extends OnAnAccount {
    @Test
    void admitsOnlyTheUsersOwnKey(@TempDir Path folder) {
        LoginKey key = LoginKey.generate();
        snowflake.authorize("landed", key.publicKey());
        String right = key.writeTo(folder.resolve("right.p8")).toString();
        String wrong = LoginKey.generate().writeTo(folder.resolve("wrong.p8")).toString();

        assertThat(login("authenticator", "snowflake_jwt", "private_key_file", right))
                .isZero();
        assertThat(login("authenticator", "snowflake_jwt", "private_key_file", wrong))
                .isEqualTo(390144);
        assertThat(login("authenticator", "snowflake_jwt", "private_key_file", right, "user", "other"))
                .isEqualTo(390144);
        assertThat(login()).isEqualTo(390100);
    }

    @Test
    void admitsOnlyTheUsersOwnAccessToken() {
        snowflake.authorizeToken("landed", "right");

        assertThat(login("authenticator", "programmatic_access_token", "token", "right"))
                .isZero();
        assertThat(login("authenticator", "programmatic_access_token", "token", "wrong"))
                .isEqualTo(394400);
    }

    @Test
    void recordsALoginAndGivesItTheDefaultWarehouse() throws SQLException {
        snowflake.defaultWarehouse("BIG_WH");
        try (Client other = Client.connect(snowflake, "role", "watcher", "QUERY_TAG", "mine")) {
            assertThat(other.rows("SELECT CURRENT_WAREHOUSE(), current_role(), CURRENT_TIMESTAMP() t"))
                    .containsExactly(Map.of("CURRENT_WAREHOUSE()", "BIG_WH", "CURRENT_ROLE()", "WATCHER", "T", START));
        }
        Journal.Login login = snowflake.journal().logins().get(1);
        assertThat(login.sessionParameters()).containsValue("mine");
        assertThat(login.clientEnvironment()).containsEntry("PLATFORM", List.of("disabled"));
        assertThat(snowflake.openSessions()).isOne();
    }

    @Test
    void anExpiredTokenIsRenewedButAnEndedSessionIsNot() {
        snowflake.expireSessionTokens();
        assertThat(client.codeOf(SHOW)).isZero();
        assertThat(snowflake.journal().usage().logins()).isOne();

        snowflake.endSessions();
        assertThat(client.codeOf(SHOW)).isEqualTo(390114);
    }

    @Test
    void aFaultMeetsOnlyWhatItIsAimedAtAndOnlySoOften() {
        snowflake.inject(Fault.error(3001).on("in account").times(2));
        snowflake.inject(Fault.error(390189).onLogin());

        assertThat(Stream.of("SELECT 1", SHOW, SHOW, SHOW).map(client::codeOf)).containsExactly(0, 3001, 3001, 0);
        assertThat(login()).isEqualTo(390189);
    }

    @Test
    void anHttpStatusReachesTheDriverAsANetworkError() {
        snowflake.inject(Fault.httpStatus(403));

        assertThat(client.codeOf(SHOW)).isEqualTo(200015);
    }

    @Test
    void aHangHoldsOneStatementUntilHealed() {
        snowflake.inject(Fault.hang().on("SHOW"));
        var hung = CompletableFuture.supplyAsync(() -> client.codeOf(SHOW));
        await().until(() -> snowflake.journal().usage().statements() == 1);

        assertThat(client.codeOf("SELECT 1")).isZero();
        assertThat(hung).isNotDone();
        snowflake.heal();
        assertThat(hung).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(0);
        assertThat(snowflake.journal().usage().statements()).isEqualTo(2);
    }

    private int login(String... properties) {
        try {
            Client.connect(snowflake, properties).close();
            return 0;
        } catch (SQLException e) {
            return e.getErrorCode();
        }
    }
}
