package dev.landed.poll;

import dev.landed.snowflake.Account;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.ScopeNames;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a poller asks Snowflake for. */
sealed interface ScopeQuery {

    String name();

    Signal signal();

    List<ListedTable> read(Account account, Map<TableName, ListedTable> known) throws ReadFailure;

    record DynamicTables(Scope scope) implements ScopeQuery {
        @Override
        public String name() {
            return scope.name();
        }

        @Override
        public Signal signal() {
            return Signal.REFRESH;
        }

        @Override
        public List<ListedTable> read(Account account, Map<TableName, ListedTable> known) throws ReadFailure {
            return account.dynamicTables(scope, known);
        }
    }

    record CommitTokens(Set<TableName> tables) implements ScopeQuery {

        @Override
        public String name() {
            return ScopeNames.COMMIT_TOKENS;
        }

        @Override
        public Signal signal() {
            return Signal.COMMIT;
        }

        @Override
        public List<ListedTable> read(Account account, Map<TableName, ListedTable> known) throws ReadFailure {
            return account.commitTokens(tables);
        }
    }
}
