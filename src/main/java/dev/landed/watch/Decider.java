package dev.landed.watch;

import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.poll.ReadListener;
import dev.landed.poll.ScopePoller;
import dev.landed.poll.ScopePollers;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Term;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.Decision;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The stage that keeps every subject's decision up to date with the reads, the clock and the operators' pauses. */
final class Decider implements Stage, ReadListener {
    /** Large enough to share one disk sync, small enough that delivery starts while the rest are being decided. */
    private static final int BATCH = 1_000;

    private final Term term;
    private final Supplier<Config> planned;
    private final ScopePollers pollers;
    private final DueSubjects due;
    private final WatchWiring wiring;
    private final List<Consumer<Map<String, Decision.Hold>>> listeners;
    private final FirstRuns firstRuns;
    private final LookTimer pauseTimer = new LookTimer();

    /** The triggers of which a subject was held as paused. A pause can come and go between two checks. */
    private final Set<String> heldByPause = new HashSet<>();

    private Map<String, Pauses.Pause> paused = Map.of();

    /** @param listeners told of each batch's holds, by subject, once they are stored */
    public Decider(
            Term term,
            Supplier<Config> planned,
            ScopePollers pollers,
            DueSubjects due,
            WatchWiring wiring,
            List<Consumer<Map<String, Decision.Hold>>> listeners) {
        this.planned = planned;
        this.term = term;
        this.pollers = pollers;
        this.due = due;
        this.wiring = wiring;
        this.listeners = listeners;
        firstRuns = new FirstRuns(term, pollers);
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        term.update(tx -> new Cutoffs(tx).follow(planned.get().triggers(), now));
        firstRuns.plan(watchList);
        due.clear();
        reconsider(watchList, trigger -> true);
    }

    @Override
    public void read(WatchList watchList, ScopePoller poller, List<WatchedTable> changed) {
        changed.forEach(table -> watchList.readersOf(table).forEach(subject -> due.add(subject.name())));
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        notePauses(watchList, now);
        firstRuns.takeBaselines(watchList, now, subject -> due.add(subject.name()));
        List<Subject> batch = new ArrayList<>();
        for (String name : due.due(now, BATCH)) {
            watchList.subject(name).ifPresentOrElse(batch::add, () -> due.decided(name, Optional.empty()));
        }
        if (!batch.isEmpty()) {
            decide(batch, planned.get(), now);
        }
        return due.next(now).filter(pauseTimer.next()::isAfter).orElse(pauseTimer.next());
    }

    private void decide(List<Subject> subjects, Config config, Instant now) {
        DecisionBatch.Result result =
                term.write(tx -> new DecisionBatch(tx, pollers, firstRuns, config, subjects, now).decide());

        result.holds().forEach((subject, hold) -> {
            due.decided(subject, hold.until());
            if (hold.state() == State.PAUSED) {
                heldByPause.add(Subject.triggerOf(subject));
            }
        });
        listeners.forEach(listener -> listener.accept(result.holds()));
        result.fired()
                .forEach(event -> wiring.meters()
                        .counter(
                                "landed.events",
                                "trigger",
                                event.subject().trigger().name(),
                                "reason",
                                Words.of(event.reason()))
                        .increment());
        DecisionLog.fired(result.fired());
        DecisionLog.holds(result.transitions());
    }

    /** A pause holds from the moment it is stored, since each batch reads it. This brings the stored states in line. */
    private void notePauses(WatchList watchList, Instant now) {
        if (!pauseTimer.due(now)) {
            return;
        }
        Map<String, Pauses.Pause> before = paused;
        paused = term.read(tx -> tx.pauses().of(Pauses.Kind.TRIGGER));
        pauseTimer.looked(now);
        if (!paused.equals(before) || !paused.keySet().containsAll(heldByPause)) {
            reconsider(
                    watchList,
                    trigger -> paused.containsKey(trigger)
                            ? !Objects.equals(paused.get(trigger), before.get(trigger))
                            : heldByPause.contains(trigger));
            heldByPause.retainAll(paused.keySet());
        }
    }

    private void reconsider(WatchList watchList, Predicate<String> triggers) {
        watchList.subjects().stream()
                .filter(subject -> triggers.test(subject.trigger().name()))
                .forEach(subject -> due.add(subject.name()));
    }
}
