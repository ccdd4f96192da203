package dev.landed.watch.poll;

import dev.landed.store.Faults;
import dev.landed.store.StoredTable;
import dev.landed.store.StoredTables;
import dev.landed.store.Term;
import dev.landed.table.ListedTable;
import dev.landed.table.TableName;
import dev.landed.table.TableState;
import dev.landed.text.Spelling;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies what the feeds have read into the store, in batches and only on change, for operators to ask about. */
public final class ReadRecorder {
    private static final int BATCH = 1_000;

    /** A search for a similar name compares with every visible one, so a mass disappearance gets only a few. */
    private static final int MOST_SUGGESTIONS = 20;

    private final Term term;
    private final ScopePollers pollers;
    private final Set<StoredTables.Key> tables = new LinkedHashSet<>();
    private final Set<ScopePoller> reads = new LinkedHashSet<>();
    private int suggestionsLeft = MOST_SUGGESTIONS;

    public ReadRecorder(Term term, ScopePollers pollers) {
        this.term = term;
        this.pollers = pollers;
    }

    public void note(StoredTables.Key table) {
        tables.add(table);
    }

    public void note(ScopePoller read) {
        reads.add(read);
    }

    public boolean busy() {
        return !tables.isEmpty() || !reads.isEmpty();
    }

    /** Writes one batch. A read is recorded after its tables, and returned once it has been. */
    public List<ScopePoller> step(Instant now) {
        if (!busy()) {
            return List.of();
        }
        List<StoredTables.Key> batch = tables.stream().limit(BATCH).toList();
        List<StoredTable> sightings =
                batch.stream().flatMap(table -> sighting(table).stream()).toList();
        List<ScopePoller> finished = batch.size() == tables.size() ? List.copyOf(reads) : List.of();
        term.update(tx -> {
            tx.tables().save(sightings);
            for (ScopePoller poller : finished) {
                tx.faults()
                        .set(
                                Faults.Kind.SCOPE,
                                poller.name(),
                                poller.outage()
                                        .map(TableState.Unreachable::cause)
                                        .orElse(null),
                                now);
                if (poller.outage().isEmpty()) {
                    tx.scopes().save(poller.lastRead());
                }
            }
        });
        batch.forEach(tables::remove);
        finished.forEach(reads::remove);
        suggestionsLeft = tables.isEmpty() ? MOST_SUGGESTIONS : suggestionsLeft;
        return finished;
    }

    /** Empty while the scope cannot be read: the store keeps the last that was known. */
    private Optional<StoredTable> sighting(StoredTables.Key key) {
        ScopePoller poller = pollers.of(key.table(), key.signal());
        if (poller.outage().isPresent()) {
            return Optional.empty();
        }
        Optional<ListedTable> listed = poller.observation(key.table());
        return Optional.of(new StoredTable(
                key.table(),
                key.signal(),
                poller.name(),
                poller.reading(key.table()),
                poller.finishedAt(),
                listed.map(ListedTable::targetLag).orElse(null),
                listed.filter(ListedTable::suspended).isPresent(),
                listed.isPresent() ? null : nearest(key.table(), poller),
                List.of()));
    }

    private @Nullable String nearest(TableName missing, ScopePoller poller) {
        if (suggestionsLeft == 0) {
            return null;
        }
        suggestionsLeft--;
        List<String> visible =
                poller.visible().stream().map(TableName::toString).toList();
        return Spelling.nearest(missing.toString(), visible).orElse(null);
    }
}
