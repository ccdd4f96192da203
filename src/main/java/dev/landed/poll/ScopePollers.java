package dev.landed.poll;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.poll.cadence.Cadence;
import dev.landed.poll.cadence.FixedCadence;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.ScopeNames;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.snowflake.TableState;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.stage.WatchedTable;
import dev.landed.trigger.Input;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The pollers that a configuration needs, and which of them reads a given table. */
public final class ScopePollers {
    private final Map<String, ScopePoller> byName = new LinkedHashMap<>();

    /** Keyed by a scope's database and schema, as far as it has them. */
    private final Map<List<String>, ScopePoller> byPlace = new HashMap<>();

    /** The watch list's first {@code sorted} tables, by the poller that reads them. */
    private final Map<ScopePoller, List<WatchedTable>> watched = new HashMap<>();

    private final Supplier<List<Scopes.LastRead>> stored;
    private final WatchWiring wiring;
    private int sorted;

    public ScopePollers(Supplier<List<Scopes.LastRead>> stored, WatchWiring wiring) {
        this.stored = stored;
        this.wiring = wiring;
    }

    /** Follows an edit. A scope that stays keeps what its cadence has learned, and its call in flight. A new one gets what the store has kept. */
    public void plan(List<Trigger> triggers, PollSettings poll) {
        Map<String, String> learned = new HashMap<>();
        stored.get().forEach(read -> learned.put(read.scope(), read.learned()));
        Map<String, ScopePoller> before = new HashMap<>(byName);
        byName.clear();
        byPlace.clear();
        watched.clear();
        sorted = 0;
        for (Scope scope : ScopePlan.of(triggers, poll.scope())) {
            List<String> place = Stream.of(scope.database(), scope.schema())
                    .filter(Objects::nonNull)
                    .toList();
            byPlace.put(place, keep(new ScopeQuery.DynamicTables(scope), before, learned, poll));
        }
        Set<TableName> plain = triggers.stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .filter(input -> input.signal() == Signal.COMMIT)
                .map(Input::name)
                .collect(toSet());
        if (!plain.isEmpty()) {
            keep(new ScopeQuery.CommitTokens(plain), before, learned, poll);
        }
    }

    public Collection<ScopePoller> all() {
        return byName.values();
    }

    public Set<String> names() {
        return byName.keySet();
    }

    /** The watched tables that one poller reads. */
    public List<WatchedTable> watchedBy(ScopePoller poller, WatchList watchList) {
        for (List<WatchedTable> all = watchList.watched(); sorted < all.size(); sorted++) {
            WatchedTable key = all.get(sorted);
            watched.computeIfAbsent(of(key.table(), key.signal()), reader -> new ArrayList<>())
                    .add(key);
        }
        return List.copyOf(watched.getOrDefault(poller, List.of()));
    }

    public TableState reading(Input input) {
        return of(input.name(), input.signal()).reading(input.name());
    }

    public ScopePoller of(TableName table, Signal signal) {
        return signal == Signal.COMMIT
                ? requireNonNull(byName.get(ScopeNames.COMMIT_TOKENS))
                : of(table.database(), table.schema());
    }

    public ScopePoller of(TablePattern pattern) {
        return of(pattern.database(), pattern.schema());
    }

    public Stream<ScopePoller> of(Trigger trigger) {
        return Stream.concat(
                trigger.each().stream().map(this::of),
                trigger.inputs().stream().map(input -> of(input.name(), input.signal())));
    }

    /** Whether the last read of every scope that the trigger needs was complete. */
    public boolean complete(Trigger trigger) {
        return of(trigger).allMatch(poller -> poller.outage().isEmpty());
    }

    private ScopePoller of(String database, String schema) {
        ScopePoller poller = byPlace.get(List.of(database, schema));
        poller = poller != null ? poller : byPlace.get(List.of(database));
        return poller != null ? poller : requireNonNull(byPlace.get(List.<String>of()));
    }

    private ScopePoller keep(
            ScopeQuery query, Map<String, ScopePoller> before, Map<String, String> learned, PollSettings poll) {
        ScopePoller poller = before.get(query.name());
        if (poller == null) {
            // Commits follow no schedule, so there is nothing to predict.
            Cadence cadence = query.signal() == Signal.REFRESH ? Cadence.of(poll) : new FixedCadence(poll.interval());
            cadence.recall(learned.getOrDefault(query.name(), ""));
            poller = new ScopePoller(query, cadence, poll.interval(), wiring);
        }
        poller.retarget(query);
        byName.put(query.name(), poller);
        return poller;
    }
}
