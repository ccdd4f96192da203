package dev.landed.poll;

import static java.util.stream.Collectors.toCollection;

import dev.landed.snowflake.Signal;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The stage that starts each scope's reads, and tells the other stages what they changed. */
public final class Polling implements Stage {
    /** A read takes two threads and a connection, so hundreds of scopes take turns. */
    static final int READS_AT_ONCE = 16;

    /** A read that takes longer gives up its turn, so that scopes which hang cannot keep the others waiting. */
    static final Duration TURN = Duration.ofSeconds(2);

    private final ScopePollers pollers;
    private final PollSettings settings;
    private final List<ReadListener> listeners;

    public Polling(ScopePollers pollers, PollSettings settings, List<ReadListener> listeners) {
        this.settings = settings;
        this.pollers = pollers;
        this.listeners = listeners;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        pollers.plan(watchList.config().triggers(), settings);
        pollers.all().stream()
                .filter(poller -> poller.signal() == Signal.REFRESH)
                .forEach(poller -> poller.visible().forEach(watchList::admit));
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        for (ScopePoller poller : pollers.all()) {
            poller.collect(watchList).ifPresent(changes -> {
                List<WatchedTable> changed = changes.everything()
                        ? pollers.watchedBy(poller, watchList)
                        : changes.tables().stream()
                                .map(table -> new WatchedTable(table, poller.signal()))
                                .filter(watchList::watches)
                                .toList();
                listeners.forEach(listener -> listener.read(watchList, poller, changed));
            });
        }
        return startReads(now);
    }

    /** Starts the reads that are due, the most overdue first, and says when another can be. */
    private Instant startReads(Instant now) {
        List<Instant> turnsEnd = pollers.all().stream()
                .flatMap(poller -> poller.readingSince().stream())
                .filter(since -> Duration.between(since, now).abs().compareTo(TURN) < 0)
                .map(since -> since.plus(TURN))
                .collect(toCollection(ArrayList::new));
        List<ScopePoller> inLine = pollers.all().stream()
                .sorted(Comparator.comparing(poller -> poller.due(now)))
                .toList();
        for (ScopePoller poller : inLine) {
            if (poller.due(now).isAfter(now)) {
                return poller.due(now);
            }
            if (turnsEnd.size() >= READS_AT_ONCE) {
                return Collections.min(turnsEnd);
            }
            poller.start(now);
            turnsEnd.add(now.plus(TURN));
        }
        return WHEN_WOKEN;
    }
}
