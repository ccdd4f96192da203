package dev.landed.watch;

import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Scope;
import dev.landed.trigger.Observation;
import dev.landed.trigger.Signal;
import dev.landed.trigger.TableName;
import java.util.List;
import java.util.Set;

/** What a feed asks Snowflake for. */
sealed interface Source {

    String name();

    Signal signal();

    List<Observation> read(Account account) throws ReadFailure;

    record DynamicTables(Scope scope) implements Source {
        @Override
        public String name() {
            return scope.name();
        }

        @Override
        public Signal signal() {
            return Signal.REFRESH;
        }

        @Override
        public List<Observation> read(Account account) throws ReadFailure {
            return account.dynamicTables(scope);
        }
    }

    record CommitTokens(Set<TableName> tables) implements Source {
        static final String NAME = "commit-tokens";

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public Signal signal() {
            return Signal.COMMIT;
        }

        @Override
        public List<Observation> read(Account account) throws ReadFailure {
            return account.commitTokens(tables);
        }
    }
}
