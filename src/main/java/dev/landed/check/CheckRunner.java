package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.poll.ScopePollers;
import dev.landed.snowflake.ReaderSettings;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.Lookup;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.trigger.Decision;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stage that carries each running {@link CheckRound} one step on: it reads Snowflake's clock, or runs the checks,
 * stores the result and has the subject decided again. Only the rule starts a round, drops it or fires it.
 */
public final class CheckRunner implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(CheckRunner.class);
    private static final int BATCH = 1_000;

    private final Term term;
    private final @Nullable ReaderSettings reader;
    private final DueSubjects due;
    private final WatchWiring wiring;

    /** Subjects that the rule holds as checking, whose rounds have yet to be read from the store. */
    private final Set<String> noticed = new LinkedHashSet<>();

    private final Map<String, RoundWork> bySubject = new HashMap<>();
    private final Deque<RoundWork> awaitingClock = new ArrayDeque<>();
    private final Lookup<List<RoundWork>, Instant> clock;
    private final Recounts recounts;
    private final RoundQueue awaitingReader = new RoundQueue();
    private final Map<RoundWork, Lookup<RoundWork, CheckRound>> running = new LinkedHashMap<>();
    private final Fingerprints fingerprints;
    private boolean recovered;
    private int places;
    private int placesPerTrigger;

    public CheckRunner(
            Term term, @Nullable ReaderSettings reader, ScopePollers pollers, DueSubjects due, WatchWiring wiring) {
        recounts = new Recounts(pollers);
        this.reader = reader;
        this.term = term;
        this.due = due;
        this.wiring = wiring;
        clock = new Lookup<>(wiring);
        fingerprints = new Fingerprints(wiring.account());
    }

    /** Hears what the rule has decided. */
    public void decided(Map<String, Decision.Hold> holds) {
        holds.forEach((subject, hold) -> {
            if (hold.state() == State.CHECKING) {
                noticed.add(subject);
            } else {
                abandon(subject);
            }
        });
    }

    @Override
    public void plan(WatchList watchList, Instant now) {

        places = reader == null ? 0 : reader.concurrency();
        // One trigger's checks may all hang, so it never gets the last place if another could want it.
        long checked = watchList.config().triggers().stream()
                .filter(trigger -> trigger.quality().needsReader())
                .count();
        placesPerTrigger = checked > 1 ? Math.max(1, places - 1) : places;

        List<String> stored = term.read(tx -> new CheckRounds(tx).subjects());
        if (!stored.isEmpty()) {
            term.update(tx -> tidy(new CheckRounds(tx), stored, watchList));
        }
        recovered = true;
        List.copyOf(bySubject.keySet()).stream()
                .filter(name -> watchList.subject(name).isEmpty())
                .forEach(this::abandon);
        recounts.takeAll().stream().filter(work -> !work.abandoned()).forEach(awaitingClock::add);
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        boolean wantsARead =
                clock.ended().map(result -> storeClock(result, now)).orElse(false);
        storeRecounts(now);
        storeResults(now);
        takeUp(watchList);
        if (clock.idle() && !awaitingClock.isEmpty()) {
            List<RoundWork> batch = Stream.generate(awaitingClock::poll)
                    .limit(Math.min(BATCH, awaitingClock.size()))
                    .toList();
            clock.ask(batch, wiring.account()::clock);
        }
        startChecks();
        return noticed.isEmpty() && !wantsARead ? due.next(now).orElse(WHEN_WOKEN) : now;
    }

    /** Removes the rounds that nothing asks for. What an earlier leader left open is checked again, at its as_of if it has one. */
    private void tidy(CheckRounds rounds, List<String> subjects, WatchList watchList) {
        Set<String> removed = new HashSet<>(subjects);
        Map<String, CheckRound> again = new HashMap<>();
        rounds.of(subjects).forEach((name, round) -> {
            Subject subject = watchList.subject(name).filter(round::isFor).orElse(null);
            boolean wanted = subject != null || watchList.config().frozen(name);
            if (wanted && (recovered || !round.open())) {
                removed.remove(name);
            } else if (subject != null
                    && round.asOf() != null
                    && !round.checksOf(subject).isEmpty()) {
                removed.remove(name);
                again.put(name, round.at(round.asOf()));
            }
        });
        rounds.remove(removed);
        rounds.save(again);
    }

    private void takeUp(WatchList watchList) {
        if (noticed.isEmpty()) {
            return;
        }
        List<String> names = noticed.stream().limit(BATCH).toList();
        Map<String, CheckRound> rounds = term.read(tx -> new CheckRounds(tx).of(names));
        for (String name : names) {
            noticed.remove(name);
            CheckRound round = rounds.get(name);
            RoundWork known = bySubject.get(name);
            if (known != null && known.round.equals(round)) {
                continue;
            }
            abandon(name);
            if (round != null && round.phase() == CheckRound.Phase.RUNNING) {
                watchList
                        .subject(name)
                        .filter(round::isFor)
                        .ifPresent(subject -> queue(new RoundWork(
                                subject,
                                round,
                                subject.trigger().quality().lateRows() == null
                                        ? List.of()
                                        : term.read(tx -> Fingerprints.watched(tx, subject, round)))));
            }
        }
    }

    private void queue(RoundWork work) {
        bySubject.put(work.subject.name(), work);
        if (work.needsClock()) {
            awaitingClock.add(work);
        } else {
            awaitingReader.add(work);
        }
    }

    private void startChecks() {
        while (running.size() < places) {
            Optional<RoundWork> next = awaitingReader.take(trigger -> running.keySet().stream()
                            .filter(work -> work.trigger().equals(trigger))
                            .count()
                    < placesPerTrigger);
            if (next.isEmpty()) {
                return;
            }
            RoundWork work = next.get();
            Lookup<RoundWork, CheckRound> call = new Lookup<>(wiring);
            running.put(work, call);
            call.ask(work, () -> work.run(wiring.account(), fingerprints, wiring.clock()));
        }
    }

    /** Says whether any round must first wait for its tables to be read again. */
    private boolean storeClock(Lookup.Result<List<RoundWork>, Instant> result, Instant now) {
        Instant asOf = result.answer();
        List<RoundWork> ready = result.question().stream()
                .filter(work -> asOf == null || work.abandoned() || !recounts.ask(work, asOf))
                .toList();
        store(
                ready,
                work -> asOf == null
                        ? work.round.brokenOff(requireNonNull(result.failure()), now)
                        : work.at(asOf, now));
        if (asOf == null) {
            LOG.warn("Snowflake's clock cannot be read, so subjects with a snapshot are held. {}", result.failure());
        }
        clock.clear();
        return ready.size() < result.question().size();
    }

    /** A round whose counts have moved is dropped, so that the rule judges the new ones. */
    private void storeRecounts(Instant now) {
        Map<RoundWork, Instant> ended = recounts.ended();
        if (!ended.isEmpty()) {
            store(
                    List.copyOf(ended.keySet()),
                    work -> recounts.unchanged(work) ? work.at(requireNonNull(ended.get(work)), now) : null);
            recounts.forget(ended.keySet());
        }
    }

    private void storeResults(Instant now) {
        Map<RoundWork, CheckRound> ended = new LinkedHashMap<>();
        running.forEach((work, call) -> call.ended()
                .ifPresent(result -> ended.put(
                        work,
                        result.answer() == null
                                ? work.round.brokenOff(requireNonNull(result.failure()), now)
                                : result.answer())));
        if (!ended.isEmpty()) {
            store(List.copyOf(ended.keySet()), work -> requireNonNull(ended.get(work)))
                    .forEach(work -> report(work, requireNonNull(ended.get(work)), now));
            running.keySet().removeAll(ended.keySet());
        }
    }

    /** Stores the next form of those rounds that the rule has not dropped meanwhile, and returns them. Null removes one. */
    private List<RoundWork> store(List<RoundWork> done, Function<RoundWork, @Nullable CheckRound> next) {
        List<RoundWork> kept = term.write(tx -> {
            RoundChanges rounds =
                    new RoundChanges(tx, done.stream().map(work -> work.subject).toList());
            List<RoundWork> current = done.stream()
                    .filter(work -> !work.abandoned() && work.round.equals(rounds.of(work.subject.name())))
                    .toList();
            current.forEach(work -> rounds.set(work.subject.name(), next.apply(work)));
            rounds.save();
            return current;
        });
        for (RoundWork work : done) {
            bySubject.remove(work.subject.name(), work);
            due.add(work.subject.name());
        }
        return kept;
    }

    private void report(RoundWork work, CheckRound round, Instant now) {
        wiring.meters()
                .timer("landed.check.rounds", "trigger", work.trigger(), "outcome", Words.of(round.phase()))
                .record(Duration.between(round.startedAt(), now));
        for (CheckResult result : round.results()) {
            wiring.meters()
                    .counter(
                            "landed.checks",
                            "trigger",
                            work.trigger(),
                            "check",
                            result.name(),
                            "outcome",
                            Words.of(result.outcome()))
                    .increment();
            if (result.cause() != null) {
                LogFields.ofSubject(work.subject.name())
                        .warn(
                                LOG,
                                "Check {} of {} could not answer. {}",
                                result.name(),
                                work.subject.name(),
                                result.cause());
            } else if (result.outcome() != CheckResult.Verdict.PASSED) {
                LogFields.ofSubject(work.subject.name())
                        .info(
                                LOG,
                                "Check {} of {} {}, with a count of {}.",
                                result.name(),
                                work.subject.name(),
                                Words.of(result.outcome()),
                                result.failures());
            }
        }
    }

    private void abandon(String subject) {
        RoundWork work = bySubject.remove(subject);
        if (work != null) {
            work.abandon();
        }
    }
}
