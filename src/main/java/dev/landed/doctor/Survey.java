package dev.landed.doctor;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.poll.ScopePlan;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One read of everything that a configuration watches, made as the daemon would make it. */
final class Survey {
    private static final TableState ABSENT = new TableState.Absent();

    private final Map<TableName, TableDescription> listed = new LinkedHashMap<>();
    private final Map<TableName, TableState> tokens = new HashMap<>();
    private final List<TableDescription> watched = new ArrayList<>();
    private final List<Scope> unread = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private final Grants grants;
    private boolean tokensUnread;
    private long statementsPerRead;

    private Survey(Grants grants) {
        this.grants = grants;
    }

    static Survey of(JdbcAccount account, Config config, Grants grants) {
        Survey survey = new Survey(grants);
        ScopePlan.of(config.triggers(), config.poll().scope())
                .forEach(scope -> survey.list(account, scope, config.poll().interval()));
        Set<TableName> committed = named(config, Signal.COMMIT);
        if (!committed.isEmpty()) {
            survey.readTokens(account, committed);
        }
        Set<TableName> named = named(config, Signal.REFRESH);
        List<Trigger> patterned =
                config.triggers().stream().filter(Trigger::perTable).toList();
        survey.listed.values().stream()
                .filter(table -> named.contains(table.name())
                        || patterned.stream().anyMatch(trigger -> trigger.selects(table.name())))
                .forEach(survey.watched::add);
        survey.watched.forEach(table -> survey.reportIfUnreadable(table.observation()));
        return survey;
    }

    List<Check> checks() {
        return checks;
    }

    Grants grants() {
        return grants;
    }

    boolean complete() {
        return unread.isEmpty() && !tokensUnread;
    }

    long statementsPerRead() {
        return statementsPerRead;
    }

    /** Every dynamic table in the scopes, watched or not. */
    Map<TableName, TableDescription> listed() {
        return listed;
    }

    List<TableDescription> watched() {
        return watched;
    }

    boolean wasRead(String database, String schema) {
        return unread.stream().noneMatch(scope -> scope.covers(database, schema));
    }

    TableState reading(Input input) {
        TableName name = input.name();
        boolean commit = input.signal() == Signal.COMMIT;
        if (commit ? tokensUnread : !wasRead(name.database(), name.schema())) {
            return new TableState.Unreachable("the read failed");
        }
        return commit
                ? tokens.getOrDefault(name, ABSENT)
                : observation(input).map(ListedTable::reading).orElse(ABSENT);
    }

    /** What SHOW said of the input, if it is a visible dynamic table. */
    Optional<ListedTable> observation(Input input) {
        return Optional.ofNullable(listed.get(input.name()))
                .filter(table -> input.signal() == Signal.REFRESH)
                .map(TableDescription::observation);
    }

    List<Subject> subjects(List<Trigger> triggers) {
        return triggers.stream()
                .flatMap(trigger -> trigger.perTable()
                        ? watched.stream()
                                .map(TableDescription::name)
                                .filter(trigger::selects)
                                .map(trigger::subject)
                        : Stream.of(trigger.subject()))
                .toList();
    }

    private void list(JdbcAccount account, Scope scope, Duration interval) {
        try {
            List<TableDescription> tables = account.inspection().describe(scope);
            int statements = account.statementsPerRead(scope);
            statementsPerRead += statements;
            tables.forEach(table -> listed.put(table.name(), table));
            checks.add(Check.ok(
                    "scope", "%s lists %s.".formatted(scope.name(), Words.count(tables.size(), "dynamic table"))));
            if (statements > 1) {
                checks.add(Check.warning("scope", scope.overBudget(statements, interval)));
            }
        } catch (ReadFailure failure) {
            unread.add(scope);
            checks.add(Check.failed("scope", scope.name() + " cannot be read. " + failure.getMessage())
                    .fixedBy(failure.lacksGrant() ? grants.monitor(scope) : List.of()));
        }
    }

    private void readTokens(JdbcAccount account, Set<TableName> tables) {
        try {
            List<ListedTable> read = countedTokens(account, tables);
            read.forEach(table -> tokens.put(table.name(), table.reading()));
            long readable = read.stream()
                    .filter(table -> !(table.reading() instanceof TableState.Unreachable))
                    .count();
            checks.add(Check.ok("scope", "Read " + Words.count(readable, "commit token") + "."));
            read.forEach(this::reportIfUnreadable);
        } catch (ReadFailure failure) {
            tokensUnread = true;
            checks.add(Check.failed("scope", "Commit tokens cannot be read. " + failure.getMessage()));
        }
    }

    private void reportIfUnreadable(ListedTable table) {
        TableName storable = table.name().storable();
        if (!storable.equals(table.name())) {
            checks.add(Check.failed(
                    "table",
                    storable + " holds its triggers: its name is too long, or has a character that is not text."));
        } else if (table.reading() instanceof TableState.Unreachable unreadable) {
            checks.add(Check.failed("table", table.name() + " holds its triggers. " + unreadable.cause()));
        }
    }

    /** A first read takes extra statements to learn which tables are missing, so a later one is counted. */
    private List<ListedTable> countedTokens(JdbcAccount account, Set<TableName> tables) throws ReadFailure {
        long before = account.statements();
        List<ListedTable> answer = account.commitTokens(tables);
        if (account.statements() - before > 1) {
            before = account.statements();
            answer = account.commitTokens(tables);
        }
        statementsPerRead += account.statements() - before;
        return answer;
    }

    private static Set<TableName> named(Config config, Signal signal) {
        return config.triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .filter(input -> input.signal() == signal)
                .map(Input::name)
                .collect(toSet());
    }
}
