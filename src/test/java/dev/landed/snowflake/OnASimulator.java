package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import dev.landed.config.Given;
import dev.landed.poll.PollSettings;
import dev.landed.poll.ScopePlan;
import dev.landed.simulator.Journal;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** Gives each test an empty account on a clock that it moves, and ways to read it through the real driver. */
abstract class OnASimulator {
    static final LoginKey KEY = LoginKey.generate();
    static final Instant START = Instant.parse("2026-05-07T10:00:00Z");

    /** Stands in for Snowflake's 10,000, so that a few tables overflow a statement. */
    static final int FEW_ROWS = 10;

    private final AtomicReference<Instant> now = new AtomicReference<>(START);
    private final List<JdbcAccount> accounts = new ArrayList<>();
    final Simulator snowflake = Simulator.start(now::get);

    @Nullable
    Secret key = Secret.of(KEY.privatePem());

    @Nullable
    Secret passphrase;

    @Nullable
    Secret token;

    @Nullable
    String warehouse = "MONITOR_WH";

    String url = snowflake.url();
    Duration timeout = Duration.ofSeconds(60);
    ErrorText errorText = ErrorText.SAFE;

    // The first connection fixes this for the whole JVM, so one test's short deadline must not choose it.
    final Map<String, Secret> properties = new HashMap<>(Map.of("HTTP_CLIENT_SOCKET_TIMEOUT", Secret.of("62000")));

    @AfterEach
    void stop() {
        snowflake.heal();
        accounts.forEach(JdbcAccount::close);
        snowflake.close();
    }

    JdbcAccount account() {
        return account(FEW_ROWS);
    }

    SnowflakeSettings settings() {
        return new SnowflakeSettings(
                "acme-test",
                "LANDED",
                key,
                passphrase,
                token,
                null,
                warehouse,
                Secret.of(url),
                timeout,
                errorText,
                properties,
                null);
    }

    JdbcAccount account(int mostRows) {
        var account = new JdbcAccount(settings(), now::get, mostRows);
        accounts.add(account);
        return account;
    }

    void pass(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    List<String> sent() {
        return snowflake.journal().statements().stream()
                .map(Journal.Statement::sql)
                .toList();
    }

    long logins() {
        return snowflake.journal().usage().logins();
    }

    /** Creates tables named {@code prefix} and 0, 1 and so on, and returns their names. */
    List<TableName> create(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> TableName.parse(snowflake.create(prefix + i).name()))
                .toList();
    }

    Map<TableName, List<Refresh>> history(Account account, Map<TableName, Instant> after) throws ReadFailure {
        return history(account, after, List.of());
    }

    /** Has an entry for every table asked about, oldest refresh first. */
    Map<TableName, List<Refresh>> history(Account account, Map<TableName, Instant> after, List<ListedTable> listed)
            throws ReadFailure {
        Map<TableName, List<Refresh>> rows = new HashMap<>();
        after.keySet().forEach(table -> rows.put(table, new ArrayList<>()));
        account.history(
                new HistoryRequest(after, snowflake.now().plusSeconds(1), listed),
                (table, row) -> rows.get(table).add(row));
        rows.values().forEach(own -> own.sort(Comparator.comparing(Refresh::dataTimestamp)));
        return rows;
    }

    static Scope scope(PollSettings.Level level, String... patterns) {
        List<TablePattern> each = Stream.of(patterns).map(TablePattern::parse).toList();
        var trigger = Given.trigger("all", List.of(), each, Given.DEFAULT_POLICY, Map.of());
        List<Scope> scopes = ScopePlan.of(List.of(trigger), level);
        assertThat(scopes).hasSize(1);
        return scopes.get(0);
    }

    static Scope scope(String... patterns) {
        return scope(PollSettings.Level.AUTO, patterns);
    }

    static List<TableName> names(List<ListedTable> observations) {
        return observations.stream().map(ListedTable::name).toList();
    }

    static ReadFailure failureOf(ThrowingCallable read) {
        return (ReadFailure)
                assertThatThrownBy(read).isInstanceOf(ReadFailure.class).actual();
    }
}
