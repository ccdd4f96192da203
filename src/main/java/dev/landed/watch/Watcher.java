package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.store.Faults;
import dev.landed.store.StoredTables;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.table.Signal;
import dev.landed.table.TableState;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import dev.landed.watch.decide.Decider;
import dev.landed.watch.decide.HistoryRounds;
import dev.landed.watch.health.HealthEvents;
import dev.landed.watch.poll.ReadRecorder;
import dev.landed.watch.poll.ScopePoller;
import dev.landed.watch.poll.ScopePollers;
import dev.landed.watch.poll.WatchList;
import dev.landed.watch.stage.WatchWiring;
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
    private final ScopePollers pollers;
    private final HistoryRounds history;
    private final HealthEvents health;
    private @Nullable Plan plan;
    private Instant recordedAt;
    private Instant nextExpiry = Instant.MIN;

    /** The parts that are made anew when the configuration is edited. */
    private record Plan(WatchList watchList, Decider decider, ReadRecorder recorder) {}

    public Watcher(Term term, Supplier<Config> config, WatchWiring wiring) {
        this.term = term;
        this.config = config;
        this.wiring = wiring;
        pollers = new ScopePollers(wiring);
        history = new HistoryRounds(term, pollers, wiring);
        health = new HealthEvents(term, pollers, wiring);
        recordedAt = wiring.clock().instant();
    }

    /** Does a bounded amount of what is due, and says when more will be. */
    public Instant step() {
        Instant now = wiring.clock().instant();
        Plan current = currentPlan(now);
        Decider decider = current.decider();
        ReadRecorder recorder = current.recorder();

        List<Instant> nextReads = new ArrayList<>();
        for (ScopePoller poller : pollers.all()) {
            poller.collect(current.watchList()).ifPresent(news -> spread(poller, news, current));
            poller.poll(now).ifPresent(nextReads::add);
        }
        if (decider.step(now)) {
            history.want();
        }
        if (!decider.busy(now) || !now.isBefore(recordedAt.plus(LONGEST_UNRECORDED))) {
            recorder.step(now).forEach(health::check);
            if (!recorder.busy()) {
                recordedAt = now;
                history.step(
                        current.watchList(),
                        now,
                        subject ->
                                current.watchList().subject(subject).ifPresent(known -> decider.reconsider(subject)));
                health.step(current.watchList(), now);
            }
        }
        if (recorder.busy() || history.busy() || health.busy()) {
            return now;
        }
        nextReads.add(decider.next(now));
        return Collections.min(nextReads);
    }

    private void spread(ScopePoller poller, ScopePoller.Changes news, Plan current) {
        Stream<StoredTables.Key> tables = news.everything()
                ? current.watchList().watched().stream()
                        .filter(key -> pollers.of(key.table(), key.signal()).equals(poller))
                : news.tables().stream()
                        .map(table -> new StoredTables.Key(table, poller.signal()))
                        .filter(current.watchList()::watches);
        tables.forEach(table -> {
            current.watchList()
                    .readersOf(table)
                    .forEach(subject -> current.decider().reconsider(subject.name()));
            current.recorder().note(table);
        });
        if (news.everything() || !news.tables().isEmpty()) {
            current.decider().reconsiderPatterns();
        }
        current.recorder().note(poller);
    }

    private Plan currentPlan(Instant now) {
        Config latest = config.get();
        if (plan != null && plan.watchList().config().equals(latest) && !now.isBefore(nextExpiry)) {
            expire(plan.watchList(), now);
        }
        if (plan == null || !plan.watchList().config().equals(latest)) {
            plan = null;
            plan = plan(latest);
        }
        return plan;
    }

    private Plan plan(Config latest) {
        List<String> known = term.read(tx -> tx.subjects().names());
        WatchList watchList = new WatchList(latest, known);
        pollers.plan(latest);
        pollers.all().stream()
                .filter(poller -> poller.signal() == Signal.REFRESH)
                .forEach(poller -> poller.visible().forEach(watchList::admit));
        term.update(tx -> forgetAllBut(tx, watchList, known));

        ReadRecorder recorder = new ReadRecorder(term, pollers);
        watchList.watched().forEach(recorder::note);
        pollers.all().stream().filter(poller -> !poller.unread()).forEach(recorder::note);
        return new Plan(watchList, new Decider(term, watchList, pollers, wiring), recorder);
    }

    /** Takes a pattern's subject out of the listings once its table has been absent for the whole retention. */
    private void expire(WatchList watchList, Instant now) {
        List<String> gone =
                term
                        .read(tx -> tx.tables()
                                .absentSince(
                                        now.minus(watchList.config().store().retention())))
                        .stream()
                        .filter(key -> watchList.watches(key)
                                && pollers.of(key.table(), key.signal()).reading(key.table())
                                        instanceof TableState.Absent)
                        .flatMap(key -> watchList.subjectsFor(key.table()).stream())
                        .map(Subject::name)
                        .toList();
        if (!gone.isEmpty()) {
            plan = null;
            term.update(tx -> tx.subjects().remove(gone));
        }
        nextExpiry = now.plus(BETWEEN_EXPIRIES);
    }

    /** Clears away what is no longer watched, except cursors. */
    private void forgetAllBut(Tx tx, WatchList watchList, List<String> known) {
        Set<String> patterned =
                watchList.patterned().stream().map(Trigger::name).collect(toSet());
        tx.subjects()
                .remove(known.stream()
                        .filter(name -> watchList.subject(name).isEmpty() && !patterned.contains(name))
                        .toList());
        tx.tables()
                .remove(tx.tables().keys().stream()
                        .filter(key -> !watchList.watches(key))
                        .toList());
        tx.scopes().keepOnly(pollers.names());
        tx.faults().keepOnly(Faults.Kind.SCOPE, pollers.names());
        health.endUnwatched(tx, watchList, wiring.clock().instant());
    }
}
