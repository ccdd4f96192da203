package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Paging;
import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.delivery.Undelivered;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.job.Job;
import dev.landed.job.Run;
import dev.landed.job.RunPage;
import dev.landed.job.RunReport;
import dev.landed.job.RunSearch;
import dev.landed.job.Runs;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.store.Store;
import dev.landed.trigger.Input;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a subject is not firing, and what became of its events. */
@Singleton
public final class Explanations {
    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    public Explanations(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /** Explains a trigger, a subject, a table or a job, or throws a {@link Refusal}. */
    public Explanation why(String text) {
        Name name = Name.parse(text);
        return look(snapshot -> Why.explain(
                snapshot,
                WhyJob.named(snapshot, text.strip())
                        .map(job -> WhyJob.answer(snapshot, job))
                        .orElseGet(() -> answer(snapshot, name))));
    }

    private static Why.Answer answer(StoreSnapshot snapshot, Name name) {
        TableName table = name.table();
        if (name.trigger() == null) {
            return WhyTable.answer(snapshot, requireNonNull(table));
        }
        if (snapshot.config().frozen(name.trigger())) {
            return WhyFrozen.answer(snapshot, name.trigger());
        }
        Trigger trigger = snapshot.requireTrigger(name.trigger());
        if (table != null) {
            return WhySubject.answer(snapshot, listed(snapshot, trigger, table));
        }
        return trigger.perTable()
                ? WhyTrigger.answer(snapshot, trigger)
                : WhySubject.answer(snapshot, trigger.subject());
    }

    /**
     * Stored events, newest first.
     *
     * @param about a trigger, a subject, or a table for its health events; null for all
     * @param before the {@code next} of the page before, or null for the first page
     */
    public EventPage events(@Nullable String about, @Nullable Long before, int limit) {
        Paging.checkLimit(limit);
        Name name = about == null ? null : Name.parse(about);
        long end = requireNonNullElse(before, Long.MAX_VALUE);
        return look(snapshot -> {
            List<StoredEvent> found = find(new Events(snapshot.tx()), name, end, limit + 1);
            if (found.isEmpty() && before == null && name != null) {
                requireKnownOrStored(snapshot, name);
            }
            return page(snapshot, found, limit);
        });
    }

    /** The events that are pending or parked for a subscriber, in pages as {@link #events} gives them. */
    public EventPage missedBy(String subscriber, @Nullable Long before, int limit) {
        Paging.checkLimit(limit);
        String known = config.get().requireSubscriber(subscriber).name();
        long end = requireNonNullElse(before, Long.MAX_VALUE);
        return look(snapshot -> page(snapshot, new Undelivered(snapshot.tx()).events(known, end, limit + 1), limit));
    }

    /** {@code found} has one more than the limit if there is a further page. */
    private static EventPage page(StoreSnapshot snapshot, List<StoredEvent> found, int limit) {
        List<StoredEvent> shown = found.stream().limit(limit).toList();
        return new EventPage(
                snapshot.now(),
                EventReport.of(snapshot, shown),
                found.size() > limit ? shown.get(limit - 1).position() : null);
    }

    /** Runs, newest first. */
    public RunPage runs(RunSearch asked, int limit) {
        Paging.checkLimit(limit);
        String name = asked.name() == null ? null : Name.parse(asked.name()).subject();
        RunSearch search = new RunSearch(asked.job(), name, asked.event(), asked.state(), asked.before());
        return store.read(tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, config.get(), clock.instant());
            List<Run> found = new Runs(tx).search(search, limit + 1);
            // A name that was removed still has its runs, so one is questioned only when there are none.
            if (found.isEmpty() && search.before() == null) {
                Optional.ofNullable(search.job())
                        .ifPresent(job -> snapshot.config().requireJob(job));
                Optional.ofNullable(name).map(Subject::triggerOf).ifPresent(snapshot::requireTrigger);
            }
            return new RunPage(
                    snapshot.now(),
                    RunReport.of(snapshot, found.stream().limit(limit).toList()),
                    found.size() > limit ? found.get(limit - 1).position() : null);
        });
    }

    /** The intervals of a subject, or of a job that follows only one. */
    public IntervalPage intervals(String name, @Nullable String job, IntervalRange range) {
        return look(snapshot -> {
            Job named = WhyJob.named(snapshot, name.strip()).orElse(null);
            if (job != null) {
                snapshot.config().requireJob(job);
            }
            if (named == null) {
                return IntervalPage.of(snapshot, subject(snapshot, Name.parse(name)), job, range);
            }
            List<String> triggers = snapshot.config().triggers().stream()
                    .map(Trigger::name)
                    .filter(named::follows)
                    .toList();
            if (triggers.size() != 1) {
                throw Refusal.invalid("Job " + named.name() + " follows " + Words.count(triggers.size(), "trigger")
                        + ". Name a subject: landed intervals SUBJECT --job " + named.name());
            }
            return IntervalPage.of(snapshot, subject(snapshot, Name.parse(triggers.get(0))), named.name(), range);
        });
    }

    /**
     * The newest intervals of a subject that start by a time, with those from before its record began.
     *
     * @param through a date or a time, or null for now
     */
    public IntervalPage calendar(String subject, @Nullable String job, @Nullable String through, int count) {
        return look(snapshot -> IntervalPage.newest(
                snapshot, subject(snapshot, Name.parse(subject)), job, new IntervalRange(null, through), count));
    }

    /** All that is known of the interval that starts at a time, or on a date. */
    public IntervalStory interval(String subject, String start) {
        return look(snapshot -> IntervalStory.of(snapshot, subject(snapshot, Name.parse(subject)), start));
    }

    public EventReport event(String id) {
        return look(snapshot -> EventReport.of(snapshot, List.of(new Events(snapshot.tx()).require(id)))
                .get(0));
    }

    /** Whether a watched dynamic table reflects its sources as of a time. */
    public Freshness freshness(String table, Instant asOf) {
        return look(snapshot -> {
            TableName name = awaited(snapshot, table);
            TableStatus status = WhyTable.status(snapshot, name, WhyTable.readers(snapshot, name))
                    .get(0);
            if (status.signal() == Signal.COMMIT) {
                throw new Refusal(
                        Refusal.Kind.INVALID,
                        name
                                + " is watched with signal: commit, so it has no data timestamp to wait for. Name a dynamic table.");
            }
            Instant data = status.dataTimestamp();
            return new Freshness(
                    status.name(),
                    asOf,
                    data != null && !data.isBefore(asOf),
                    data,
                    WhyTable.advice(snapshot, status).message(),
                    snapshot.reads().knowledgeOfTables(List.of(status)));
        });
    }

    /** The table that is to be waited for. Someone who gave a trigger's or a subject's name is told its tables. */
    private static TableName awaited(StoreSnapshot snapshot, String text) {
        Trigger trigger = snapshot.trigger(Subject.triggerOf(text.strip())).orElse(null);
        if (trigger == null && text.contains(".")) {
            return Name.table(text);
        }
        if (trigger == null) {
            throw new Refusal(
                    Refusal.Kind.INVALID, "Give a table's whole name, as in DB.SCHEMA.TABLE, not " + text + ".");
        }
        TableName own = Name.parse(text).table();
        List<String> tables = Stream.concat(
                        trigger.each().stream(), trigger.inputs().stream().map(Input::name))
                .map(Object::toString)
                .toList();
        throw new Refusal(
                Refusal.Kind.INVALID,
                text + " is a " + (own == null ? "trigger" : "subject")
                        + ", and only a table can be waited for. It watches "
                        + (own == null ? Phrases.list(tables) : own) + ".");
    }

    private <T> T look(Function<StoreSnapshot, T> work) {
        return store.read(tx -> work.apply(new StoreSnapshot(store, tx, config.get(), clock.instant())));
    }

    private static List<StoredEvent> find(Events events, @Nullable Name name, long before, int limit) {
        if (name == null) {
            return events.latest(before, limit);
        }
        return name.table() == null
                ? events.ofTrigger(name.subject(), before, limit)
                : events.ofSubject(name.subject(), before, limit);
    }

    /** A removed trigger's events can still be listed, so its name is questioned only when there are none. */
    static void requireKnownOrStored(StoreSnapshot snapshot, Name name) {
        if (snapshot.config().frozen(name.subject())
                || !find(new Events(snapshot.tx()), name, Long.MAX_VALUE, 1).isEmpty()) {
            return;
        }
        if (name.trigger() == null) {
            WhyTable.readers(snapshot, requireNonNull(name.table()));
            return;
        }
        Trigger trigger = snapshot.requireTrigger(name.trigger());
        if (name.table() != null) {
            listed(snapshot, trigger, name.table());
        }
    }

    public static Subject listed(StoreSnapshot snapshot, Trigger trigger, TableName table) {
        if (!trigger.perTable()) {
            throw new Refusal(
                    Refusal.Kind.UNKNOWN,
                    "Trigger " + trigger.name() + " has one subject, which is named " + trigger.name() + ".");
        }
        Subject subject = trigger.subject(table);
        if (new Subjects(snapshot.tx()).of(List.of(subject.name())).isEmpty()) {
            throw Refusal.unknown("subject", subject.name(), new Subjects(snapshot.tx()).names());
        }
        return subject;
    }

    /** The one subject that a name stands for. */
    public static Subject subject(StoreSnapshot snapshot, Name name) {
        if (name.trigger() == null) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    name.table()
                            + " is a table, and this takes a subject. landed why with the table's name lists the subjects that read it.");
        }
        Trigger trigger = snapshot.requireTrigger(name.trigger());
        if (name.table() != null) {
            return listed(snapshot, trigger, name.table());
        }
        if (trigger.perTable()) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "Trigger " + trigger.name() + " has a subject for each table. Name one, as in " + trigger.name()
                            + "/DB.SCHEMA.TABLE.");
        }
        return trigger.subject();
    }
}
