package dev.landed.explain;

import static java.util.Objects.requireNonNull;

import dev.landed.base.Paging;
import dev.landed.config.Config;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers those who follow the events, oldest first. Positions are committed in their order, so an event never turns up
 * behind a follower.
 *
 * <p>All who wait share one question to the store: has the newest position moved? Only then are their own pages read, on
 * an executor, so that hundreds of followers do not hold up a worker's claim.
 */
public final class Followers {
    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;
    private final WaitingRequests waiting;
    private final Executor answering;
    private volatile long newestSeen;

    /**
     * Where a follower is, and what it wants.
     *
     * @param about a trigger, a subject, or a table for its health events; null for all
     * @param afterTime the time of the event at {@code after}. It exposes a restored store that has reused the position
     */
    public record Query(
            @Nullable String about, long after, @Nullable Instant afterTime, int limit) {}

    private record Look(EventPage page, long newest) {}

    public Followers(
            Store store, Supplier<Config> config, InstantSource clock, WaitingRequests waiting, Executor answering) {
        this.store = store;
        this.config = config;
        this.clock = clock;
        this.waiting = waiting;
        this.answering = answering;
    }

    /** An empty page, from whose {@code next} on only new events come. */
    public EventPage fromNow(@Nullable String about) {
        return store.read(tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, config.get(), clock.instant());
            if (about != null) {
                Explanations.requireKnownOrStored(snapshot, Name.parse(about));
            }
            return page(snapshot, List.of(), new Events(tx).extent().newest(), null);
        });
    }

    /** The next events, or a gap, or an empty page once the wait is over. Cancelling the future ends the wait. */
    public CompletableFuture<EventPage> follow(Query query, Duration wait) {
        Paging.checkLimit(query.limit());
        CompletableFuture<EventPage> answer = new CompletableFuture<>();
        answerOrWait(query, clock.instant().plus(wait), answer);
        return answer;
    }

    private void answerOrWait(Query query, Instant until, CompletableFuture<EventPage> answer) {
        Look look = store.read(tx -> look(new StoreSnapshot(store, tx, config.get(), clock.instant()), query));
        newestSeen = look.newest();
        EventPage page = look.page();
        if (!page.events().isEmpty() || page.gap() != null || !page.at().isBefore(until)) {
            answer.complete(page);
            return;
        }
        Query further = new Query(query.about(), requireNonNull(page.next()), page.nextTime(), query.limit());
        CompletableFuture<Optional<Long>> moved = waiting.await(
                List.of("events", look.newest()), Duration.between(page.at(), until), () -> movedFrom(look.newest()));
        var unusedEnd = answer.whenComplete((result, failure) -> moved.cancel(false));
        var unusedAnswer = moved.thenAcceptAsync(
                        newest -> {
                            if (newest.isEmpty()) {
                                answer.complete(page);
                            } else if (!answer.isDone()) {
                                answerOrWait(further, until, answer);
                            }
                        },
                        answering)
                .exceptionally(failure -> {
                    answer.completeExceptionally(requireNonNull(failure.getCause()));
                    return null;
                });
    }

    private Optional<Long> movedFrom(long known) {
        long newest = newestSeen;
        if (newest <= known) {
            newest = store.read(tx -> new Events(tx).extent().newest());
            newestSeen = newest;
        }
        return newest == known ? Optional.empty() : Optional.of(newest);
    }

    private static Look look(StoreSnapshot snapshot, Query query) {
        Events events = new Events(snapshot.tx());
        Events.Extent extent = events.extent();
        long after = query.after();
        EventPage.Gap gap = after < extent.removedThrough() ? EventPage.Gap.RETENTION : null;
        if (fromAnotherStore(events, extent, query)) {
            gap = EventPage.Gap.RESTORED;
            after = resumeAfter(events, extent, query.afterTime());
        }
        Name name = query.about() == null ? null : Name.parse(query.about());
        List<StoredEvent> found = find(events, name, after, query.limit());
        if (found.isEmpty() && name != null) {
            Explanations.requireKnownOrStored(snapshot, name);
        }
        // A page that is not full has passed every other event, and every removed one, so a gap is not told again.
        long next = found.size() == query.limit()
                ? found.get(found.size() - 1).position()
                : Math.max(after, extent.newest());
        return new Look(page(snapshot, found, next, gap), extent.newest());
    }

    private static boolean fromAnotherStore(Events events, Events.Extent extent, Query query) {
        if (query.after() > extent.lastGivenOut()) {
            return true;
        }
        return query.afterTime() != null
                && events.timeAt(query.after())
                        .map(time -> !time.equals(query.afterTime()))
                        .orElse(query.after() > extent.removedThrough());
    }

    /** The follower has seen what was made before its last event. Without that time, it must be given everything. */
    private static long resumeAfter(Events events, Events.Extent extent, @Nullable Instant lastSeen) {
        if (lastSeen == null) {
            return 0;
        }
        return events.since(lastSeen, 0, 1).stream()
                .map(first -> first.position() - 1)
                .findFirst()
                .orElse(extent.newest());
    }

    private static List<StoredEvent> find(Events events, @Nullable Name name, long after, int limit) {
        if (name == null) {
            return events.after(after, limit);
        }
        return name.table() == null
                ? events.ofTriggerAfter(name.subject(), after, limit)
                : events.ofSubjectAfter(name.subject(), after, limit);
    }

    private static EventPage page(
            StoreSnapshot snapshot, List<StoredEvent> events, long next, EventPage.@Nullable Gap gap) {
        return new EventPage(
                snapshot.now(),
                EventReport.of(snapshot, events),
                true,
                next,
                new Events(snapshot.tx()).timeAt(next).orElse(null),
                gap);
    }
}
