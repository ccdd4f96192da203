package dev.landed.poll;

import dev.landed.base.text.Spelling;
import dev.landed.base.text.Words;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Term;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stage that copies what the pollers have read into the store, in batches and only on change, for operators to ask about. */
public final class ReadRecorder implements Stage, ReadListener {
    private static final int BATCH = 1_000;

    /** A search for a similar name compares with every visible one, so a mass disappearance gets only a few. */
    private static final int MOST_SUGGESTIONS = 20;

    private final Term term;
    private final ScopePollers pollers;
    private final Set<WatchedTable> tables = new LinkedHashSet<>();
    private final Set<ScopePoller> reads = new LinkedHashSet<>();
    private final Set<ScopePoller> recorded = new LinkedHashSet<>();
    private int suggestionsLeft = MOST_SUGGESTIONS;

    public ReadRecorder(Term term, ScopePollers pollers) {
        this.term = term;
        this.pollers = pollers;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        tables.clear();
        tables.addAll(watchList.watched());
        reads.clear();
        pollers.all().stream().filter(poller -> !poller.unread()).forEach(reads::add);
    }

    @Override
    public void read(WatchList watchList, ScopePoller poller, List<WatchedTable> changed) {
        tables.addAll(changed);
        reads.add(poller);
    }

    /** The pollers of which a read has been recorded since the last call. */
    public List<ScopePoller> takeRecorded() {
        List<ScopePoller> taken = List.copyOf(recorded);
        recorded.clear();
        return taken;
    }

    public boolean busy() {
        return !tables.isEmpty() || !reads.isEmpty();
    }

    /** Writes one batch. A read is recorded after its tables. */
    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (!busy()) {
            return WHEN_WOKEN;
        }
        List<WatchedTable> batch = tables.stream().limit(BATCH).toList();
        List<StoredTable> rows =
                batch.stream().flatMap(table -> row(table).stream()).toList();
        List<ScopePoller> finished = batch.size() == tables.size() ? List.copyOf(reads) : List.of();
        term.update(tx -> {
            new StoredTables(tx).save(rows);
            finished.forEach(poller -> save(tx, poller, now));
        });
        batch.forEach(tables::remove);
        finished.forEach(reads::remove);
        suggestionsLeft = tables.isEmpty() ? MOST_SUGGESTIONS : suggestionsLeft;
        recorded.addAll(finished);
        return busy() ? now : WHEN_WOKEN;
    }

    private static void save(Tx tx, ScopePoller poller, Instant now) {
        String cause = poller.outage().map(TableState.Unreachable::cause).orElse(null);
        if (new Problems(tx).find(ProblemKind.UNREACHABLE, poller.name()).isPresent() == (cause == null)) {
            String what = cause == null ? Timeline.READABLE : Words.of(State.UNREACHABLE);
            tx.timeline().add(List.of(new Timeline.Entry(Timeline.aboutScope(poller.name()), now, what, "", null)));
        }
        new Problems(tx).set(ProblemKind.UNREACHABLE, poller.name(), cause, now);
        if (cause == null) {
            new Scopes(tx).save(poller.lastRead());
        }
    }

    /** Empty while the table cannot be read: the store keeps the last that was known. */
    private Optional<StoredTable> row(WatchedTable key) {
        ScopePoller poller = pollers.of(key.table(), key.signal());
        if (poller.reading(key.table()) instanceof TableState.Unreachable) {
            return Optional.empty();
        }
        Optional<ListedTable> listed = poller.listing(key.table());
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
