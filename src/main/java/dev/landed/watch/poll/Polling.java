package dev.landed.watch.poll;

import dev.landed.store.StoredTables;
import dev.landed.table.Signal;
import dev.landed.watch.stage.Stage;
import dev.landed.watch.stage.WatchList;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** The stage that starts each scope's reads, and tells the other stages what they changed. */
public final class Polling implements Stage {
    private final ScopePollers pollers;
    private final List<ReadListener> listeners;

    public Polling(ScopePollers pollers, List<ReadListener> listeners) {
        this.pollers = pollers;
        this.listeners = listeners;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        pollers.plan(watchList.config());
        pollers.all().stream()
                .filter(poller -> poller.signal() == Signal.REFRESH)
                .forEach(poller -> poller.visible().forEach(watchList::admit));
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        Instant next = WHEN_WOKEN;
        for (ScopePoller poller : pollers.all()) {
            poller.collect(watchList).ifPresent(changes -> {
                List<StoredTables.Key> changed = changes.everything()
                        ? pollers.watchedBy(poller, watchList)
                        : changes.tables().stream()
                                .map(table -> new StoredTables.Key(table, poller.signal()))
                                .filter(watchList::watches)
                                .toList();
                listeners.forEach(listener -> listener.read(watchList, poller, changed));
            });
            next = Collections.min(List.of(next, poller.poll(now)));
        }
        return next;
    }
}
