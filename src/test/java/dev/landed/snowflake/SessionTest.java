package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.landed.simulator.Fault;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest extends OnASimulator {
    private static final Scope GOLD = scope("db.gold.*");
    private static final Scope SILVER = scope("db.silver.*");

    @AutoClose("shutdownNow")
    private final ExecutorService callers = Executors.newCachedThreadPool();

    @BeforeEach
    void createTables() {
        snowflake.create("db.gold.orders");
        snowflake.create("db.silver.orders");
    }

    @Test
    void anExpiredTokenIsRenewedWithoutALogin() throws ReadFailure {
        JdbcAccount account = loggedIn();
        snowflake.expireSessionTokens();

        assertThat(account.dynamicTables(GOLD)).hasSize(1);
        assertThat(logins()).isEqualTo(1);
    }

    @Test
    void callersThatFindTheSessionEndedShareOneNewLogin() throws Exception {
        JdbcAccount account = loggedIn();
        for (int round = 1; round <= 5; round++) {
            snowflake.endSessions();
            List<Future<List<ListedTable>>> reads = IntStream.range(0, 8)
                    .mapToObj(
                            i -> callers.submit(() -> account.dynamicTables(i == 0 ? GOLD : scope("db.s" + i + ".*"))))
                    .toList();

            for (int i = 0; i < reads.size(); i++) {
                assertThat(reads.get(i).get()).hasSize(i == 0 ? 1 : 0);
            }
            assertThat(logins()).isEqualTo(1 + round);
        }
    }

    @Test
    void aTokenThatSnowflakeDoesNotKnowGetsANewLogin() throws ReadFailure {
        JdbcAccount account = loggedIn();
        snowflake.inject(Fault.error(390104, "User must login again to access the service.")
                .times(1));

        assertThat(account.dynamicTables(GOLD)).hasSize(1);
        assertThat(logins()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"606, 3", "999999, 3", "2043, 1"})
    void aSessionThatKeepsFailingIsReplacedEveryFewMinutes(int code, int expectedLogins) {
        JdbcAccount account = loggedIn();
        snowflake.inject(Fault.error(code, "No."));

        for (int minute = 0; minute < 15; minute++) {
            pass(Duration.ofMinutes(1));
            var unused = catchThrowable(() -> account.dynamicTables(GOLD));
        }

        assertThat(logins()).isEqualTo(expectedLogins);
    }

    @Test
    void aChunkThatCannotBeFetchedPointsAtTheFirewall() {
        snowflake.inject(
                Fault.error(200001, "Error encountered when downloading a result chunk: https://stage/a?sig=1"));

        assertThat(failureOf(() -> account().dynamicTables(GOLD)))
                .hasMessageContaining("SYSTEM$ALLOWLIST()")
                .hasMessageNotContaining("sig=");
    }

    @Test
    void aStatementIsRetriedOnlyOnce() {
        snowflake.inject(Fault.error(390114));

        assertThat(failureOf(() -> account().dynamicTables(GOLD)).kind()).isEqualTo(ReadFailure.Kind.LOGIN);
        assertThat(sent()).hasSize(2);
    }

    @Test
    void aSilentScopeTimesOutThenFailsFastAndHoldsNoOther() {
        timeout = Duration.ofSeconds(1);
        JdbcAccount account = loggedIn();
        snowflake.journal().clear();
        snowflake.inject(Fault.hang().on("GOLD"));

        List<ReadFailure> failures = Stream.generate(() -> failureOf(() -> account.dynamicTables(GOLD)))
                .limit(50)
                .toList();

        assertThat(failures).extracting(ReadFailure::kind).containsOnly(ReadFailure.Kind.TIMEOUT);
        assertThat(failures)
                .extracting(ReadFailure::getMessage)
                .containsOnly(failures.get(0).getMessage());
        await().untilAsserted(() -> assertThat(sent()).hasSize(1));
        await().ignoreExceptions().until(() -> account.dynamicTables(SILVER).size() == 1);
        snowflake.heal();
        await().ignoreExceptions().until(() -> account.dynamicTables(GOLD).size() == 1);
    }

    @Test
    void theDeadlineCoversTheLoginAndAnAbandonedStatementIsNeverSent() {
        timeout = Duration.ofMillis(500);
        snowflake.inject(Fault.hang().onLogin());
        JdbcAccount account = account();

        assertThat(failureOf(() -> account.dynamicTables(SILVER)).kind()).isEqualTo(ReadFailure.Kind.TIMEOUT);
        snowflake.heal();

        await().ignoreExceptions().until(() -> account.dynamicTables(GOLD).size() == 1);
        assertThat(sent()).noneMatch(sql -> sql.contains("SILVER"));
    }

    @Test
    void closingReleasesACallerThatWaitsOnASilentServer() {
        JdbcAccount account = loggedIn();
        snowflake.journal().clear();
        snowflake.inject(Fault.hang());
        Future<ReadFailure> read = callers.submit(() -> failureOf(() -> account.dynamicTables(GOLD)));
        await().until(() -> sent().size() == 1);

        assertThat(callers.submit(account::close)).succeedsWithin(Duration.ofSeconds(10));
        assertThat(read).succeedsWithin(Duration.ofSeconds(10)).asString().contains("stopping");
        assertThat(failureOf(() -> account.dynamicTables(SILVER))).hasMessageContaining("stopping");
        await().until(() -> snowflake.openSessions() == 0);
    }

    @Test
    void anHttpErrorIsNamedByItsStatusAndNotItsRequest() {
        JdbcAccount account = loggedIn();
        snowflake.inject(Fault.httpStatus(403));

        ReadFailure failure = failureOf(() -> account.dynamicTables(GOLD));

        assertThat(failure.kind()).isEqualTo(ReadFailure.Kind.NETWORK);
        assertThat(failure)
                .hasMessage(
                        "Snowflake cannot be reached at 127.0.0.1:%d: HTTP status 403. Check snowflake.url, the network and any proxy.",
                        snowflake.port());
    }

    @Test
    void anOutageDelaysTheNextLoginOnlyBriefly() throws ReadFailure {
        snowflake.inject(Fault.httpStatus(403).onLogin());
        JdbcAccount account = account();
        assertThat(failureOf(() -> account.dynamicTables(GOLD)).kind()).isEqualTo(ReadFailure.Kind.NETWORK);

        snowflake.heal();
        failureOf(() -> account.dynamicTables(GOLD));
        pass(Duration.ofSeconds(1));
        assertThat(account.dynamicTables(GOLD)).hasSize(1);
    }

    @Test
    void oneFaultGivesOneMessageWhateverItsIdsAndTimes() {
        JdbcAccount account = account();
        List<String> messages = IntStream.range(1, 3)
                .mapToObj(i -> {
                    String text = "Internal error:\nquery %s at 2026-05-07 10:00:0%d.5; incident 55%d."
                            .formatted(UUID.randomUUID(), i, i);
                    snowflake.inject(Fault.error(603, text).times(1));
                    return failureOf(() -> account.dynamicTables(GOLD)).getMessage();
                })
                .toList();

        assertThat(messages.get(0)).contains("Internal error", "000603").isEqualTo(messages.get(1));
    }

    private JdbcAccount loggedIn() {
        JdbcAccount account = account();
        await().pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(() -> account.dynamicTables(GOLD).size() == 1);
        return account;
    }
}
