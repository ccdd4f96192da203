package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.store.Faults;
import dev.landed.store.Sightings;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.Reading;
import dev.landed.trigger.Signal;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The leader's way from Snowflake to the outbox: read, decide, commit. It has no thread and never waits for Snowflake;
 * its owner calls {@link #step} when that asks for it, and whenever a call has ended.
 *
 * <p>Work leaves memory only after its transaction has committed, so a step that throws is simply taken again.
 */
public final class Watcher {
    /** Events go first, but a stream of them must not leave operators with an old picture for longer than this. */
    private static final Duration LONGEST_UNRECORDED = Duration.ofSeconds(10);

    private static final Duration BETWEEN_EXPIRIES = Duration.ofMinutes(1);

    private final Term term;
    private final Supplier<Config> config;
    private final WatchWiring wiring;
    private final Feeds feeds;
    private final HistoryRounds history;
    private final HealthEvents health;
    private @Nullable Plan plan;
    private Instant recordedAt;
    private Instant nextExpiry = Instant.MIN;

    /** The parts that are made anew when the configuration is edited. */
    private record Plan(Roster roster, Decider decider, Recorder recorder) {}

    public Watcher(Term term, Supplier<Config> config, WatchWiring wiring) {
        this.term = term;
        this.config = config;
        this.wiring = wiring;
        feeds = new Feeds(wiring);
        history = new HistoryRounds(term, feeds, wiring);
        health = new HealthEvents(term, feeds, wiring);
        recordedAt = wiring.clock().instant();
    }

    /** Does a bounded amount of what is due, and says when more will be. */
    public Instant step() {
        Instant now = wiring.clock().instant();
        Plan current = currentPlan(now);
        Decider decider = current.decider();
        Recorder recorder = current.recorder();

        List<Instant> nextReads = new ArrayList<>();
        for (Feed feed : feeds.all()) {
            feed.collect(current.roster()).ifPresent(news -> spread(feed, news, current));
            feed.poll(now).ifPresent(nextReads::add);
        }
        if (decider.step(now)) {
            history.want();
        }
        if (!decider.busy(now) || !now.isBefore(recordedAt.plus(LONGEST_UNRECORDED))) {
            recorder.step(now).forEach(health::check);
            if (!recorder.busy()) {
                recordedAt = now;
                history.step(
                        current.roster(),
                        now,
                        subject -> current.roster().subject(subject).ifPresent(known -> decider.reconsider(subject)));
                health.step(current.roster(), now);
            }
        }
        if (recorder.busy() || history.busy() || health.busy()) {
            return now;
        }
        nextReads.add(decider.next(now));
        return Collections.min(nextReads);
    }

    private void spread(Feed feed, Feed.News news, Plan current) {
        Stream<Sightings.Key> tables = news.everything()
                ? current.roster().watched().stream()
                        .filter(key -> feeds.of(key.table(), key.signal()).equals(feed))
                : news.tables().stream()
                        .map(table -> new Sightings.Key(table, feed.signal()))
                        .filter(current.roster()::watches);
        tables.forEach(table -> {
            current.roster()
                    .readersOf(table)
                    .forEach(subject -> current.decider().reconsider(subject.name()));
            current.recorder().note(table);
        });
        if (news.everything() || !news.tables().isEmpty()) {
            current.decider().reconsiderPatterns();
        }
        current.recorder().note(feed);
    }

    private Plan currentPlan(Instant now) {
        Config latest = config.get();
        if (plan != null && plan.roster().config().equals(latest) && !now.isBefore(nextExpiry)) {
            expire(plan.roster(), now);
        }
        if (plan == null || !plan.roster().config().equals(latest)) {
            plan = null;
            plan = plan(latest);
        }
        return plan;
    }

    private Plan plan(Config latest) {
        List<String> known = term.read(tx -> tx.subjects().names());
        Roster roster = new Roster(latest, known);
        feeds.plan(latest);
        feeds.all().stream()
                .filter(feed -> feed.signal() == Signal.REFRESH)
                .forEach(feed -> feed.visible().forEach(roster::admit));
        term.update(tx -> forgetAllBut(tx, roster, known));

        Recorder recorder = new Recorder(term, feeds);
        roster.watched().forEach(recorder::note);
        feeds.all().stream().filter(feed -> !feed.unread()).forEach(recorder::note);
        return new Plan(roster, new Decider(term, roster, feeds, wiring), recorder);
    }

    /** Takes a pattern's subject out of the listings once its table has been absent for the whole retention. */
    private void expire(Roster roster, Instant now) {
        List<String> gone =
                term
                        .read(tx -> tx.sightings()
                                .absentSince(now.minus(roster.config().store().retention())))
                        .stream()
                        .filter(key -> roster.watches(key)
                                && feeds.of(key.table(), key.signal()).reading(key.table()) instanceof Reading.Absent)
                        .flatMap(key -> roster.subjectsFor(key.table()).stream())
                        .map(Subject::name)
                        .toList();
        if (!gone.isEmpty()) {
            plan = null;
            term.update(tx -> tx.subjects().remove(gone));
        }
        nextExpiry = now.plus(BETWEEN_EXPIRIES);
    }

    /** Clears away what is no longer watched, except cursors. */
    private void forgetAllBut(Tx tx, Roster roster, List<String> known) {
        Set<String> patterned = roster.patterned().stream().map(Trigger::name).collect(toSet());
        tx.subjects()
                .remove(known.stream()
                        .filter(name -> roster.subject(name).isEmpty() && !patterned.contains(name))
                        .toList());
        tx.sightings()
                .remove(tx.sightings().keys().stream()
                        .filter(key -> !roster.watches(key))
                        .toList());
        tx.scopes().keepOnly(feeds.names());
        tx.faults().keepOnly(Faults.Kind.SCOPE, feeds.names());
        health.endUnwatched(tx, roster, wiring.clock().instant());
    }
}
