package dev.landed.poll;

import static java.util.Objects.requireNonNull;

import dev.landed.base.time.Backoff;
import dev.landed.poll.cadence.Cadence;
import dev.landed.poll.cadence.FixedCadence;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.stage.Lookup;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.stage.WatchedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One scope, read again and again with one call in flight, and what the last read said. */
public final class ScopePoller {
    public static final TableState.Unreachable UNREAD = new TableState.Unreachable("It has not been read yet");

    private static final TableState.Unreachable BAD_NAME = new TableState.Unreachable(
            "Its name is too long, or has a character that is not text, so no event can carry it. Rename the table, or leave it out with exclude.");
    private static final Logger LOG = LoggerFactory.getLogger(ScopePoller.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(15);
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);
    private static final Duration SLOWEST_RETRY = Duration.ofMinutes(1);

    private final WatchWiring wiring;
    private final Duration interval;
    private final Backoff backoff;
    private final Lookup<ScopeQuery, List<ListedTable>> read;

    private Cadence cadence;
    private ScopeQuery query;

    /** A read in flight looks things up here, so each read that changes anything makes a new map. */
    private Map<TableName, ListedTable> tables = Map.of();

    private TableState.@Nullable Unreachable outage = UNREAD;

    private Instant due = Instant.MIN;
    private Instant askedAt = Instant.MIN;
    private Instant startedAt = Instant.MIN;
    private Instant finishedAt = Instant.MIN;
    private long readsBegun;
    private long readsTakenIn;
    /** The number of the read that someone is waiting for. */
    private long wantedRead;

    private Instant noExtraReadBefore = Instant.MIN;
    private int failures;
    private int watched;
    private int statements = 1;

    /**
     * What a read changed.
     *
     * @param everything whether the scope as a whole became readable or unreadable
     */
    record Changes(boolean everything, List<TableName> tables) {}

    ScopePoller(ScopeQuery query, Cadence cadence, Duration interval, WatchWiring wiring) {
        this.query = query;
        this.wiring = wiring;
        this.cadence = cadence;
        this.interval = interval;
        read = new Lookup<>(wiring);
        backoff = new Backoff(Collections.min(List.of(interval, FIRST_RETRY)), SLOWEST_RETRY);
    }

    /** After an edit, the last read may not have covered a newly watched table, so the scope is read afresh. */
    void retarget(ScopeQuery edited) {
        if (!edited.equals(query)) {
            query = edited;
            tables = Map.of();
            outage = UNREAD;
            due = Instant.MIN;
        }
    }

    /** When the next read should start, unless one is in flight. */
    Instant due(Instant now) {
        if (!read.idle()) {
            return Stage.WHEN_WOKEN;
        }
        // A read that began in the future means that the clock was set back, and that due is too far off.
        if (now.plus(CLOCK_SLACK).isBefore(startedAt)) {
            return now;
        }
        return wantedRead > readsBegun && noExtraReadBefore.isBefore(due) ? noExtraReadBefore : due;
    }

    /** Asks for a read that begins after now, ahead of its time. The answer turns true when one has ended, or while reads fail. */
    public BooleanSupplier readAgain() {
        long wanted = readsBegun + 1;
        wantedRead = failing() ? wantedRead : wanted;
        return () -> readsTakenIn >= wanted || failing();
    }

    void start(Instant now) {
        ScopeQuery asked = query;
        Map<TableName, ListedTable> known = tables;
        read.ask(asked, () -> asked.read(wiring.account(), known));
        askedAt = now;
        if (++readsBegun == wantedRead) {
            // Each extra read may find refreshes that ask for another.
            noExtraReadBefore = now.plus(interval.dividedBy(3));
        }
    }

    /** When the read that is in flight began. */
    Optional<Instant> readingSince() {
        return read.idle() ? Optional.empty() : Optional.of(askedAt);
    }

    /** Takes in a read that has ended. The watch list hears of new tables first, and then says which are watched. */
    Optional<Changes> collect(WatchList watchList) {
        Lookup.Result<ScopeQuery, List<ListedTable>> result = read.ended().orElse(null);
        if (result == null) {
            return Optional.empty();
        }
        read.clear();
        if (!result.question().equals(query)) {
            return Optional.empty();
        }
        readsTakenIn = readsBegun;
        startedAt = result.started();
        finishedAt = result.finished();
        wiring.meters()
                .timer("landed.reads", "scope", name(), "outcome", result.answer() == null ? "failed" : "complete")
                .record(Duration.between(startedAt, finishedAt));
        return Optional.of(
                result.answer() == null
                        ? failed(requireNonNull(result.failure()))
                        : listed(result.answer(), watchList));
    }

    private Changes listed(List<ListedTable> all, WatchList watchList) {
        // Most reads find nothing new, and comparing in order is far cheaper than building the map again.
        List<TableName> changed = all.equals(List.copyOf(tables.values())) ? List.of() : replaceTables(all, watchList);
        List<ListedTable> wanted = tables.values().stream()
                .filter(table -> watches(table, watchList))
                .toList();

        boolean everything = outage != null;
        if (everything) {
            LOG.info(
                    "Scope {} {}. Watched tables in it: {}.",
                    name(),
                    failures == 0 ? "was read" : "can be read again",
                    wanted.size());
        }
        outage = null;
        failures = 0;
        watched = wanted.size();
        countStatements();
        due = nextRead(wanted);
        return new Changes(everything, changed);
    }

    private void countStatements() {
        if (query instanceof ScopeQuery.DynamicTables listing) {
            int before = statements;
            statements = wiring.account().statementsPerRead(listing.scope());
            if (statements != before && statements > 1) {
                LOG.warn("{}", listing.scope().overBudget(statements, interval));
            } else if (statements != before) {
                LOG.info("Scope {} is read with one statement again.", name());
            }
        }
    }

    /** Returns the watched tables that differ, and all that are gone. */
    private List<TableName> replaceTables(List<ListedTable> all, WatchList watchList) {
        Map<TableName, ListedTable> before = tables;
        tables = new LinkedHashMap<>(all.size() * 2);
        List<TableName> changed = new ArrayList<>();
        for (ListedTable listed : all) {
            ListedTable table = before.containsKey(listed.name()) ? listed : storable(listed);
            ListedTable old = before.get(table.name());
            if (old == null && signal() == Signal.REFRESH) {
                watchList.admit(table.name());
            }
            if (!table.equals(old) && watches(table, watchList)) {
                changed.add(table.name());
            }
            tables.put(table.name(), table);
        }
        before.keySet().stream().filter(name -> !tables.containsKey(name)).forEach(changed::add);
        return changed;
    }

    private boolean watches(ListedTable table, WatchList watchList) {
        return watchList.watches(new WatchedTable(table.name(), signal()));
    }

    private static ListedTable storable(ListedTable table) {
        TableName name = table.name().storable();
        return name.equals(table.name()) ? table : new ListedTable(name, BAD_NAME, null, false);
    }

    /** A cadence only shortens the delay, so a fault in one must cost no more than that. */
    private Instant nextRead(List<ListedTable> watchedTables) {
        try {
            return cadence.next(startedAt, finishedAt, watchedTables);
        } catch (RuntimeException e) {
            LOG.error(
                    "Predicting the refreshes of scope {} failed, so it is read at a fixed interval from now on.",
                    name(),
                    e);
            cadence = new FixedCadence(interval);
            return cadence.next(startedAt, finishedAt, watchedTables);
        }
    }

    private Changes failed(String cause) {
        boolean everything = outage == null || outage.equals(UNREAD);
        if (outage == null || !outage.cause().equals(cause)) {
            LOG.warn("Scope {} cannot be read, so its subjects are held. {}", name(), cause);
        }
        outage = new TableState.Unreachable(cause);
        failures++;
        due = finishedAt.plus(backoff.after(failures, wiring.random()));
        return new Changes(everything, List.of());
    }

    public TableState reading(TableName table) {
        return outage != null
                ? outage
                : listing(table).map(ListedTable::reading).orElseGet(TableState.Absent::new);
    }

    public Optional<ListedTable> listing(TableName table) {
        return Optional.ofNullable(tables.get(table));
    }

    /** Every table of the last complete read, watched or not. */
    public Set<TableName> visible() {
        return tables.keySet();
    }

    /** Why the last read failed, or {@link #UNREAD}. Empty if it was complete. */
    public Optional<TableState.Unreachable> outage() {
        return Optional.ofNullable(outage);
    }

    public boolean failing() {
        return outage != null && !unread();
    }

    public boolean unread() {
        return UNREAD.equals(outage);
    }

    public Scopes.LastRead lastRead() {
        String cost = statements > 1 ? "; over budget, at " + statements + " statements a read" : "";
        return new Scopes.LastRead(name(), startedAt, watched, cadence.describe() + cost, cadence.memory());
    }

    public Instant finishedAt() {
        return finishedAt;
    }

    public String name() {
        return query.name();
    }

    public Signal signal() {
        return query.signal();
    }
}
