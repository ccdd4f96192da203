package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CommitTokensTest extends OnASimulator {

    @Test
    void tablesAndViewsShareAStatementAndKeepAllNineteenDigits() throws ReadFailure {
        SimulatedTable events = snowflake.createPlainTable("db.s.events");
        snowflake.createView("db.s.recent", "db.s.events");
        var token = new Version.Commit(BigInteger.valueOf(events.write().commitToken()));

        assertThat(account().commitTokens(Set.of(TableName.parse("db.s.events"), TableName.parse("db.s.recent"))))
                .extracting(ListedTable::reading)
                .containsExactly(new TableState.Filled(token, null, null), new TableState.Filled(token, null, null));
        assertThat(sent()).hasSize(1);
    }

    @Test
    void missingTablesNeitherFailTheOthersNorCostAStatementEach() throws ReadFailure {
        List<TableName> present = create("db.s.t", 250);
        Set<TableName> all = new LinkedHashSet<>(present);
        all.addAll(revoked(20));
        JdbcAccount account = account();
        assertThat(names(account.commitTokens(all))).containsExactlyInAnyOrderElementsOf(present);

        snowflake.journal().clear();
        assertThat(names(account.commitTokens(all))).containsExactlyInAnyOrderElementsOf(present);
        assertThat(sent()).hasSize(2 + 3);
    }

    @Test
    void eachMissingTableGetsItsTurn() throws ReadFailure {
        List<TableName> hidden = revoked(9);
        Set<TableName> all = new LinkedHashSet<>(hidden);
        JdbcAccount account = account();
        account.commitTokens(all);

        snowflake.table(hidden.get(8).toString()).grant();
        account.commitTokens(all);
        account.commitTokens(all);

        assertThat(names(account.commitTokens(all))).containsExactly(hidden.get(8));
    }

    @Test
    void oneGrantOnManyTablesIsSeenInOneRead() throws ReadFailure {
        Set<TableName> all = Set.copyOf(revoked(30));
        JdbcAccount account = account();
        account.commitTokens(all);

        all.forEach(table -> snowflake.table(table.toString()).grant());
        snowflake.journal().clear();

        assertThat(account.commitTokens(all)).hasSize(30);
        assertThat(sent()).hasSize(5);
    }

    @Test
    void anErrorThatBlamesNoTableFailsTheReadAndMarksNoneAsMissing() throws ReadFailure {
        Set<TableName> all = Set.copyOf(create("db.s.t", 8));
        JdbcAccount account = account();
        snowflake.inject(Fault.error(603).times(1));

        assertThat(failureOf(() -> account.commitTokens(all)).kind()).isEqualTo(ReadFailure.Kind.STATEMENT);
        assertThat(account.commitTokens(all)).hasSize(8);
        assertThat(sent()).hasSize(2);
    }

    private List<TableName> revoked(int count) {
        List<TableName> tables = create("db.s.hidden", count);
        tables.forEach(table -> snowflake.table(table.toString()).revoke());
        return tables;
    }

    @Test
    void aTableThatDoesNotCompileKeepsItsCauseBetweenItsTurns() throws ReadFailure {
        Set<TableName> all = new HashSet<>(create("db.s.t", 8));
        List<TableName> broken = create("db.s.broken", 5);
        all.addAll(broken);
        snowflake.inject(Fault.error(2057, "SQL compilation error: the view declares 2 columns")
                .on("BROKEN"));
        JdbcAccount account = account();
        account.commitTokens(all);
        snowflake.journal().clear();

        assertThat(account.commitTokens(all))
                .hasSize(13)
                .filteredOn(table -> table.reading() instanceof TableState.Unreachable held
                        && held.cause().contains("002057"))
                .extracting(ListedTable::name)
                .containsExactlyInAnyOrderElementsOf(broken);
        assertThat(sent()).hasSize(1 + 3);
    }

    @Test
    void anUnknownFunctionBlamesNoTable() {
        Set<TableName> all = Set.copyOf(create("db.s.t", 8));
        snowflake.inject(Fault.error(2140));

        assertThat(failureOf(() -> account().commitTokens(all)).code()).isEqualTo(2140);
        assertThat(sent()).hasSize(1);
    }

    @Test
    void aTableThatIsNotInitializedHasNeverRefreshed() throws ReadFailure {
        snowflake.inject(Fault.error(2741));

        assertThat(account().commitTokens(Set.copyOf(create("db.s.t", 1))))
                .extracting(ListedTable::reading)
                .containsExactly(new TableState.Unfilled());
    }
}
