package dev.landed.watch;

import dev.landed.store.Faults;
import dev.landed.store.Sighting;
import dev.landed.store.Sightings;
import dev.landed.store.Term;
import dev.landed.trigger.Observation;
import dev.landed.trigger.Reading;
import dev.landed.trigger.Spelling;
import dev.landed.trigger.TableName;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies what the feeds have read into the store, in batches and only on change, for operators to ask about. */
final class Recorder {
    private static final int BATCH = 1_000;

    /** A search for a similar name compares with every visible one, so a mass disappearance gets only a few. */
    private static final int MOST_SUGGESTIONS = 20;

    private final Term term;
    private final Feeds feeds;
    private final Set<Sightings.Key> tables = new LinkedHashSet<>();
    private final Set<Feed> reads = new LinkedHashSet<>();
    private int suggestionsLeft = MOST_SUGGESTIONS;

    Recorder(Term term, Feeds feeds) {
        this.term = term;
        this.feeds = feeds;
    }

    void note(Sightings.Key table) {
        tables.add(table);
    }

    void note(Feed read) {
        reads.add(read);
    }

    boolean busy() {
        return !tables.isEmpty() || !reads.isEmpty();
    }

    /** Writes one batch. A read is recorded after its tables, and returned once it has been. */
    List<Feed> step(Instant now) {
        if (!busy()) {
            return List.of();
        }
        List<Sightings.Key> batch = tables.stream().limit(BATCH).toList();
        List<Sighting> sightings =
                batch.stream().flatMap(table -> sighting(table).stream()).toList();
        List<Feed> finished = batch.size() == tables.size() ? List.copyOf(reads) : List.of();
        term.update(tx -> {
            tx.sightings().save(sightings);
            for (Feed feed : finished) {
                tx.faults()
                        .set(
                                Faults.Kind.SCOPE,
                                feed.name(),
                                feed.outage().map(Reading.Unreachable::cause).orElse(null),
                                now);
                if (feed.outage().isEmpty()) {
                    tx.scopes().save(feed.lastRead());
                }
            }
        });
        batch.forEach(tables::remove);
        finished.forEach(reads::remove);
        suggestionsLeft = tables.isEmpty() ? MOST_SUGGESTIONS : suggestionsLeft;
        return finished;
    }

    /** Empty while the scope cannot be read: the store keeps the last that was known. */
    private Optional<Sighting> sighting(Sightings.Key key) {
        Feed feed = feeds.of(key.table(), key.signal());
        if (feed.outage().isPresent()) {
            return Optional.empty();
        }
        Optional<Observation> listed = feed.observation(key.table());
        return Optional.of(new Sighting(
                key.table(),
                key.signal(),
                feed.name(),
                feed.reading(key.table()),
                feed.finishedAt(),
                listed.map(Observation::targetLag).orElse(null),
                listed.filter(Observation::suspended).isPresent(),
                listed.isPresent() ? null : nearest(key.table(), feed),
                List.of()));
    }

    private @Nullable String nearest(TableName missing, Feed feed) {
        if (suggestionsLeft == 0) {
            return null;
        }
        suggestionsLeft--;
        List<String> visible = feed.visible().stream().map(TableName::toString).toList();
        return Spelling.nearest(missing.toString(), visible).orElse(null);
    }
}
