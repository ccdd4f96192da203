package dev.landed.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.config.PollSettings;
import dev.landed.snowflake.Scope;
import dev.landed.trigger.Input;
import dev.landed.trigger.Reading;
import dev.landed.trigger.Signal;
import dev.landed.trigger.TableName;
import dev.landed.trigger.TablePattern;
import dev.landed.trigger.Trigger;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The feeds that a configuration needs, and which of them reads a given table. */
final class Feeds {
    private final Map<String, Feed> byName = new LinkedHashMap<>();

    /** Keyed by a scope's database and schema, as far as it has them. */
    private final Map<List<String>, Feed> byPlace = new HashMap<>();

    private final WatchWiring wiring;

    Feeds(WatchWiring wiring) {
        this.wiring = wiring;
    }

    /** Follows an edit. A scope that stays keeps what its cadence has learned, and its call in flight. */
    void plan(Config config) {
        Map<String, Feed> before = new HashMap<>(byName);
        byName.clear();
        byPlace.clear();
        for (Scope scope : Scope.plan(config.triggers(), config.poll().scope())) {
            List<String> place = Stream.of(scope.database(), scope.schema())
                    .filter(Objects::nonNull)
                    .toList();
            byPlace.put(place, keep(new Source.DynamicTables(scope), before, config.poll()));
        }
        Set<TableName> plain = config.triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .filter(input -> input.signal() == Signal.COMMIT)
                .map(Input::name)
                .collect(toSet());
        if (!plain.isEmpty()) {
            keep(new Source.CommitTokens(plain), before, config.poll());
        }
    }

    Collection<Feed> all() {
        return byName.values();
    }

    Set<String> names() {
        return byName.keySet();
    }

    Reading reading(Input input) {
        return of(input.name(), input.signal()).reading(input.name());
    }

    Feed of(TableName table, Signal signal) {
        return signal == Signal.COMMIT
                ? requireNonNull(byName.get(Source.CommitTokens.NAME))
                : of(table.database(), table.schema());
    }

    Feed of(TablePattern pattern) {
        return of(pattern.database(), pattern.schema());
    }

    Stream<Feed> of(Trigger trigger) {
        return Stream.concat(
                trigger.each().stream().map(this::of),
                trigger.inputs().stream().map(input -> of(input.name(), input.signal())));
    }

    /** Whether the last read of every scope that the trigger needs was complete. */
    boolean complete(Trigger trigger) {
        return of(trigger).allMatch(feed -> feed.outage().isEmpty());
    }

    private Feed of(String database, String schema) {
        Feed feed = byPlace.get(List.of(database, schema));
        feed = feed != null ? feed : byPlace.get(List.of(database));
        return feed != null ? feed : requireNonNull(byPlace.get(List.<String>of()));
    }

    private Feed keep(Source source, Map<String, Feed> before, PollSettings poll) {
        Feed feed = before.containsKey(source.name()) ? before.get(source.name()) : new Feed(source, poll, wiring);
        feed.aimAt(source);
        byName.put(source.name(), feed);
        return feed;
    }
}
