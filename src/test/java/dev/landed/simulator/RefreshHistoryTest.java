package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshHistoryTest extends OnAnAccount {
    private final SimulatedTable table = snowflake.create("db.s.t");

    @Test
    void describesARefresh() throws SQLException, IOException {
        table.refresh(RefreshOutcome.updated(3));

        Map<String, Object> row = client.rows(history("NAME => 'db.s.t'")).get(0);

        assertThat(row).hasSize(23).containsEntry("STATE_CODE", "SUCCESS").containsEntry("QUALIFIED_NAME", "DB.S.T");
        assertThat(JSON.readTree((String) row.get("STATISTICS"))
                        .path("numDeletedRows")
                        .asInt())
                .isEqualTo(3);
        assertThat(client.rows(history("NAME => 'db.s.\"t\"'"))).isEmpty();
    }

    @Test
    void cutsAtTheLimitBeforeWhereInEitherOrder() throws SQLException {
        snowflake.create("db.s.z").refresh();
        IntStream.range(0, 100).forEach(n -> table.refresh());
        String lastName = history("") + " WHERE name = 'Z'";

        assertThat(client.rows(history(""))).hasSize(100);
        assertThat(client.rows(lastName)).isEmpty();
        snowflake.enable(Quirk.HISTORY_CUTS_BY_NAME);
        assertThat(client.rows(lastName)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TO_TIMESTAMP_LTZ('2026-05-07T10:00:00Z')",
                "'2026-05-07 12:00:00.000 +02:00'::timestamp_ltz",
                "TO_TIMESTAMP_LTZ('2026-05-07 03:00:00')",
                "TO_TIMESTAMP_LTZ(1778148000000000000, 9)",
                "DATEADD(hour, -1, CURRENT_TIMESTAMP())"
            })
    void boundsAreInclusiveOrNot(String start) throws SQLException {
        table.refresh();
        pass(Duration.ofHours(1));
        String sql = history("DATA_TIMESTAMP_START => " + start + ", DATA_TIMESTAMP_END => " + start);
        assertThat(client.rows(sql)).hasSize(1);

        for (Quirk quirk : List.of(Quirk.HISTORY_EXCLUDES_START, Quirk.HISTORY_EXCLUDES_END)) {
            snowflake.enable(quirk);
            assertThat(client.rows(sql)).isEmpty();
            snowflake.disable(quirk);
        }
    }

    @Test
    void aStartPastSevenDaysIsRefusedOrClamped() throws SQLException {
        table.refresh();
        pass(Duration.ofDays(2));
        Instant kept = table.refresh();
        pass(Duration.ofDays(6));
        String sql = history("DATA_TIMESTAMP_START => DATEADD('day', -9, CURRENT_TIMESTAMP())");

        assertThat(client.rows(history(""))).isEmpty();
        assertThat(client.codeOf(sql)).isEqualTo(1008);
        snowflake.enable(Quirk.HISTORY_CLAMPS_OLD_START);
        assertThat(client.column("DATA_TIMESTAMP", sql)).containsExactly(kept);
    }

    @Test
    void mayLagBehindShow() throws SQLException {
        snowflake.lagHistory(Duration.ofMinutes(1));
        table.refresh();
        assertThat(client.rows(history(""))).isEmpty();

        pass(Duration.ofMinutes(1));
        assertThat(client.column("STATE", history(""))).containsExactly("SUCCEEDED");
    }

    @Test
    void aPrefixIsPlainTextAndMayStopAtTheDatabase() throws SQLException {
        Stream.of("db.s2.\"a b\"", "other.s.t")
                .forEach(name -> snowflake.create(name).refresh());
        table.refresh();
        assertThat(client.column("QUALIFIED_NAME", history("NAME_PREFIX => 'db.s'")))
                .containsExactly("DB.S.T", "DB.S2.\"a b\"");
        assertThat(client.rows(history(""))).hasSize(3);

        snowflake.enable(Quirk.FUNCTIONS_SEE_ONE_DATABASE, Quirk.QUALIFIED_NAME_IS_UNQUOTED);
        assertThat(client.column("QUALIFIED_NAME", history(""))).containsExactly("DB.S.T", "DB.S2.a b");
    }

    @Test
    void takesBindVariablesOrNot() throws SQLException {
        table.refresh();
        String sql = history("DATA_TIMESTAMP_END => ?, NAME => ?");
        Object[] binds = {java.sql.Timestamp.from(START), "db.s.t"};
        assertThat(client.rows(sql, binds)).hasSize(1);

        snowflake.enable(Quirk.FUNCTIONS_REFUSE_BINDS);
        assertThatThrownBy(() -> client.rows(sql, binds)).hasMessageContaining("must be constants");
    }

    @Test
    void needsAWarehouseOrNot() throws SQLException {
        try (Client bare = Client.connect(snowflake)) {
            assertThat(bare.codeOf(history(""))).isEqualTo(606);
            client.rows(history(""));
            snowflake.enable(Quirk.FUNCTIONS_NEED_NO_WAREHOUSE);
            bare.rows(history(""));
        }
        assertThat(snowflake.journal().statements())
                .extracting(Journal.Statement::errorCode, Journal.Statement::usedWarehouse)
                .containsExactly(tuple(606, false), tuple(0, true), tuple(0, false));
    }
}
