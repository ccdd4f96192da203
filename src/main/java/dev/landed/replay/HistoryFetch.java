package dev.landed.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.poll.ScopePlan;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Input;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A planned read of refresh history, whose cost is known before it runs. Preparing it takes only SHOW, which needs no warehouse. */
public final class HistoryFetch {
    public static final Duration KEPT = Duration.ofDays(7);

    /** History that is nearly seven days old may be gone by the time that a long read comes to it. */
    private static final Duration LONGEST_PERIOD = KEPT.minusHours(1);

    private static final Duration LONGEST_LOOK_BACK = KEPT.minusMinutes(30);
    private static final Duration LEAST_LOOK_BACK = Duration.ofMinutes(30);
    private static final Duration SHORTEST_READ = Duration.ofMinutes(1);

    /** Only so many refreshes are in memory uncompressed, give or take the error of the estimate. */
    private static final long REFRESHES_PER_BATCH = 200_000;

    private static final double SECONDS_PER_STATEMENT = 2;
    private static final Duration BETWEEN_NOTICES = Duration.ofSeconds(5);

    private final JdbcAccount account;
    private final InstantSource clock;
    private final Instant from;
    private final Instant until;
    private final List<TablePattern> covers = new ArrayList<>();
    private final List<ListedTable> listed = new ArrayList<>();
    private final List<ListedTable> wanted = new ArrayList<>();
    private final Set<TableName> leftOut = new HashSet<>();

    /** Lists the tables that the triggers read. The period begins at {@code since}, or as near as history allows. */
    public HistoryFetch(Config config, JdbcAccount account, Instant since, Instant until, InstantSource clock)
            throws ReadFailure {
        this.account = account;
        this.clock = clock;
        this.until = until;
        from = Collections.max(List.of(since, until.minus(LONGEST_PERIOD)));
        Set<TableName> named = config.triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .filter(input -> input.signal() == Signal.REFRESH)
                .map(Input::name)
                .collect(toSet());
        List<Trigger> patterned =
                config.triggers().stream().filter(Trigger::perTable).toList();
        for (Scope scope : ScopePlan.of(config.triggers(), config.poll().scope())) {
            covers.addAll(scope.wanted());
            for (ListedTable table : account.dynamicTables(scope)) {
                TableName name = table.name();
                if (!name.equals(name.storable())) {
                    continue;
                }
                listed.add(table);
                if (named.contains(name) || patterned.stream().anyMatch(trigger -> trigger.selects(name))) {
                    wanted.add(table);
                } else if (patterned.stream()
                        .flatMap(trigger -> trigger.each().stream())
                        .anyMatch(each -> each.matches(name))) {
                    leftOut.add(name);
                }
            }
        }
        wanted.sort(Comparator.comparing(ListedTable::name));
    }

    public String cost(String warehouse) {
        long refreshes = wanted.stream().mapToLong(this::expectedRefreshes).sum();
        long statements = new HistoryRequest(starts(wanted), until, listed).expectedStatements();
        // A warehouse is billed for a minute at least, and here for another until it suspends.
        double seconds = statements == 0 ? 0 : Math.max(60, statements * SECONDS_PER_STATEMENT + 60);
        return String.format(
                Locale.ROOT,
                "Reading the history of %s takes about %s for up to %s, on warehouse %s. That is about %.2f credits, "
                        + "if it is an X-Small that suspends after a minute and a statement takes %.0f s.",
                Words.count(wanted.size(), "table"),
                Words.count(statements, "statement"),
                Words.count(refreshes, "row"),
                warehouse,
                seconds / Duration.ofHours(1).toSeconds(),
                SECONDS_PER_STATEMENT);
    }

    /** Reads the history, and tells {@code notice} every few seconds how far it has come. */
    public History read(Consumer<String> notice) throws ReadFailure {
        ReadProgress progress = new ReadProgress(notice);
        Map<TableName, TableHistory> tables = new HashMap<>();
        List<ListedTable> batch = new ArrayList<>();
        long expected = 0;
        for (ListedTable table : wanted) {
            batch.add(table);
            expected += expectedRefreshes(table);
            if (expected >= REFRESHES_PER_BATCH || tables.size() + batch.size() == wanted.size()) {
                tables.putAll(readBatch(batch, progress));
                progress.tables = tables.size();
                batch.clear();
                expected = 0;
            }
        }
        progress.tell();
        return new History(from, until, oldestKept(), covers, tables, leftOut);
    }

    private Map<TableName, TableHistory> readBatch(List<ListedTable> batch, ReadProgress progress) throws ReadFailure {
        Map<TableName, Instant> starts = starts(batch);
        Map<TableName, List<PastRefresh>> found =
                batch.stream().collect(toMap(ListedTable::name, table -> new ArrayList<>()));
        select(
                starts,
                until,
                progress,
                (table, refresh) -> requireNonNull(found.get(table)).add(refresh));

        // A table that was quiet as the period began had its last refresh further back.
        Instant oldest = oldestKept();
        Map<TableName, Instant> quiet = batch.stream()
                .filter(table -> table.dataTimestamp().filter(from::isBefore).isPresent())
                .filter(table -> start(table).isAfter(oldest.plus(SHORTEST_READ)))
                .map(ListedTable::name)
                .filter(name -> requireNonNull(found.get(name)).stream()
                        .map(PastRefresh::landedAt)
                        .allMatch(from::isBefore))
                .collect(toMap(name -> name, name -> oldest));
        select(quiet, from, progress, (table, refresh) -> {
            if (!refresh.dataTimestamp().isAfter(starts.get(table))) {
                requireNonNull(found.get(table)).add(refresh);
            }
        });

        return batch.stream()
                .collect(toMap(ListedTable::name, table -> pack(table, requireNonNull(found.get(table.name())))));
    }

    private void select(
            Map<TableName, Instant> after,
            Instant through,
            ReadProgress progress,
            BiConsumer<TableName, PastRefresh> sink)
            throws ReadFailure {
        account.inspection().forEachSuccess(new HistoryRequest(after, through, listed), row -> {
            Instant landedAt = requireNonNullElse(row.endedAt(), row.dataTimestamp());
            if (!landedAt.isAfter(until)) {
                sink.accept(row.table(), new PastRefresh(row.dataTimestamp(), landedAt, row.wrote()));
            }
            progress.countRow();
        });
    }

    /** A table that has not refreshed since the period began was then as SHOW lists it, whatever history has kept. */
    private TableHistory pack(ListedTable table, List<PastRefresh> refreshes) {
        table.dataTimestamp()
                .filter(shown -> refreshes.isEmpty() && !shown.isAfter(from))
                .ifPresent(shown -> refreshes.add(new PastRefresh(shown, shown, true)));
        return new TableHistory(table.refresh().map(Version.Refresh::createdOn).orElse(null), refreshes);
    }

    private Instant oldestKept() {
        return clock.instant().minus(LONGEST_LOOK_BACK).truncatedTo(ChronoUnit.MILLIS);
    }

    /** A healthy table refreshes within its lag, so this reaches its last refresh before the period. */
    private Instant start(ListedTable table) {
        Instant start = from.minus(LEAST_LOOK_BACK).minus(requireNonNullElse(table.targetLag(), Duration.ZERO));
        return Collections.max(List.of(start, oldestKept()));
    }

    private Map<TableName, Instant> starts(List<ListedTable> tables) {
        return tables.stream().collect(toMap(ListedTable::name, this::start));
    }

    /** A table with no lag of its own is taken to refresh as often as any can. */
    private long expectedRefreshes(ListedTable table) {
        return 1
                + Duration.between(start(table), until)
                        .dividedBy(table.refreshPeriod().orElse(ListedTable.TICK));
    }

    private final class ReadProgress {
        private final Consumer<String> notice;
        private Instant lastNoticeAt = clock.instant();
        private final long statementsBefore = account.statements();
        private long rows;
        private int tables;

        ReadProgress(Consumer<String> notice) {
            this.notice = notice;
        }

        void countRow() {
            rows++;
            if (clock.instant().isAfter(lastNoticeAt.plus(BETWEEN_NOTICES))) {
                tell();
            }
        }

        void tell() {
            lastNoticeAt = clock.instant();
            notice.accept(String.format(
                    Locale.ROOT,
                    "Read %s in %s. Done with %,d of %s.",
                    Words.count(rows, "row"),
                    Words.count(account.statements() - statementsBefore, "statement"),
                    tables,
                    Words.count(wanted.size(), "table")));
        }
    }
}
