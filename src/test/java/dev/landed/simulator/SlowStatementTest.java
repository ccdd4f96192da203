package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SlowStatementTest extends OnAnAccount {
    private Statement statement;

    @BeforeEach
    void slowDown() throws SQLException {
        snowflake.create("db.s.t").refresh(Rows.of("id").with(1));
        snowflake.inject(Fault.slow(Duration.ofMinutes(10)).on("COUNT(*)"));
        statement = client.connection().createStatement();
    }

    @Test
    void endsByTheAccountsClockWithTheRowsOfItsStartAndDelaysNoOtherStatement() {
        CompletableFuture<String> answer = start();
        snowflake.table("db.s.t").refresh(Rows.of("id"));
        pass(Duration.ofMinutes(9));
        assertThat(client.codeOf(SHOW)).isZero();
        assertThat(snowflake.runningStatements()).isOne();

        pass(Duration.ofMinutes(1));

        assertThat(answer.join()).isEqualTo("1 row");
        assertThat(snowflake.journal().usage()).isEqualTo(new Journal.Usage(1, 2, 1));
    }

    @Test
    void theServersTimeoutEndsIt() throws SQLException {
        statement.unwrap(SnowflakeStatement.class).setParameter("STATEMENT_TIMEOUT_IN_SECONDS", 300);
        CompletableFuture<String> answer = start();

        pass(Duration.ofHours(1));

        assertThat(answer.join()).isEqualTo("error 630");
        assertThat(snowflake.journal().statements()).singleElement().satisfies(entry -> {
            assertThat(entry.errorCode()).isEqualTo(630);
            assertThat(entry.usedWarehouse()).isTrue();
            assertThat(entry.parameters()).containsEntry("STATEMENT_TIMEOUT_IN_SECONDS", 300);
        });
    }

    @Test
    void aCancelEndsIt() throws SQLException {
        CompletableFuture<String> answer = start();

        statement.cancel();

        assertThat(answer.join()).isEqualTo("error 604");
        assertThat(snowflake.runningStatements()).isZero();
    }

    @Test
    void anIgnoredCancelLeavesItRunningUntilHealed() throws SQLException {
        snowflake.enable(Quirk.CANCEL_IS_IGNORED);
        CompletableFuture<String> answer = start();

        statement.cancel();
        assertThat(snowflake.runningStatements()).isOne();
        snowflake.heal();

        assertThat(answer).succeedsWithin(Duration.ofSeconds(30));
        assertThat(snowflake.runningStatements()).isZero();
    }

    private CompletableFuture<String> start() {
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> {
            try (ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM db.s.t")) {
                result.next();
                return result.getLong(1) + " row";
            } catch (SQLException e) {
                return "error " + e.getErrorCode();
            }
        });
        await().atMost(Duration.ofSeconds(30)).until(() -> snowflake.runningStatements() == 1);
        return answer.orTimeout(1, TimeUnit.MINUTES);
    }
}
