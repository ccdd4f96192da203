package dev.landed.watch.decide;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.store.Pauses;
import dev.landed.store.Term;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.table.TablePattern;
import dev.landed.text.Words;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Policy;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import dev.landed.watch.poll.ScopePollers;
import dev.landed.watch.poll.WatchList;
import dev.landed.watch.stage.WatchWiring;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps every subject's decision up to date with the feeds, the clock and the operators' pauses. */
public final class Decider {
    private static final Logger LOG = LoggerFactory.getLogger(Decider.class);

    /** Large enough to share one disk sync, small enough that delivery starts while the rest are being decided. */
    private static final int BATCH = 1_000;

    private static final int MOST_LOG_LINES = 10;
    private static final Duration PAUSE_CHECK = Duration.ofSeconds(1);
    private static final Set<String> WORTH_A_LOG_LINE = Stream.of(
                    State.NOT_VISIBLE, State.NEVER_REFRESHED, State.BEHIND, State.TOO_OLD, State.TOO_FEW_ROWS)
            .map(Words::of)
            .collect(toSet());

    private final Term term;
    private final WatchList watchList;
    private final ScopePollers pollers;
    private final WatchWiring wiring;
    private final DueSubjects agenda = new DueSubjects();
    private final Map<String, Trigger> lackingBaseline = new LinkedHashMap<>();

    /** The triggers of which a sitting has held a subject as paused. A pause can come and go between two checks. */
    private final Set<String> heldByPause = new HashSet<>();

    private Map<String, Pauses.Pause> paused = Map.of();
    private Instant nextPauseCheck = Instant.MIN;
    private boolean patternsDue = true;

    public Decider(Term term, WatchList watchList, ScopePollers pollers, WatchWiring wiring) {
        this.term = term;
        this.watchList = watchList;
        this.pollers = pollers;
        this.wiring = wiring;
        term.read(tx -> watchList.config().triggers().stream()
                        .filter(trigger -> trigger.policy().firstRun() == Policy.FirstRun.SKIP
                                && !tx.cursors().hasBaseline(trigger))
                        .toList())
                .forEach(trigger -> lackingBaseline.put(trigger.name(), trigger));
        watchList.subjects().forEach(subject -> agenda.add(subject.name()));
    }

    public void reconsider(String subject) {
        agenda.add(subject);
    }

    /** To be called after a read, which may have matched a pattern or failed to. */
    public void reconsiderPatterns() {
        patternsDue = true;
    }

    /** Decides one batch, and says whether any of it is held as {@code unchanged}. */
    public boolean step(Instant now) {
        notePauses(now);
        takeBaselines();
        List<Subject> due = agenda.due(now, BATCH).stream()
                .map(name -> watchList.subject(name).orElseThrow())
                .toList();
        boolean unchanged = !due.isEmpty() && decide(due, now);
        if (patternsDue && !watchList.patterned().isEmpty()) {
            report(List.of(), term.write(tx -> holdPatterns(tx, now)));
        }
        patternsDue = false;
        return unchanged;
    }

    public boolean busy(Instant now) {
        return !next(now).isAfter(now);
    }

    public Instant next(Instant now) {
        return agenda.next(now).filter(nextPauseCheck::isAfter).orElse(nextPauseCheck);
    }

    private boolean decide(List<Subject> subjects, Instant now) {
        DecisionBatch.Result minutes = term.write(tx ->
                new DecisionBatch(tx, pollers, watchList.config(), now).decide(subjects, lackingBaseline.keySet()));
        if (!minutes.fired().isEmpty()) {
            wiring.posted().run();
        }
        minutes.holds().forEach((subject, hold) -> {
            agenda.decided(subject, hold.until());
            if (hold.state() == State.PAUSED) {
                heldByPause.add(Subject.triggerOf(subject));
            }
        });
        report(minutes.fired(), minutes.transitions());
        return minutes.holds().values().stream().anyMatch(hold -> hold.state() == State.UNCHANGED);
    }

    /** A pause holds from the moment it is stored, since each sitting reads it. This brings the standings in line. */
    private void notePauses(Instant now) {
        // Never further off than one wait, even if the clock was set back.
        if (now.isBefore(nextPauseCheck) && !now.plus(PAUSE_CHECK).isBefore(nextPauseCheck)) {
            return;
        }
        Map<String, Pauses.Pause> before = paused;
        paused = term.read(tx -> tx.pauses().of(Pauses.Kind.TRIGGER));
        nextPauseCheck = now.plus(PAUSE_CHECK);
        if (!paused.equals(before) || !paused.keySet().containsAll(heldByPause)) {
            reconsider(trigger -> paused.containsKey(trigger)
                    ? !Objects.equals(paused.get(trigger), before.get(trigger))
                    : heldByPause.contains(trigger));
            heldByPause.retainAll(paused.keySet());
            patternsDue = true;
        }
    }

    private void takeBaselines() {
        for (Trigger trigger :
                lackingBaseline.values().stream().filter(pollers::complete).toList()) {
            List<Subject> subjects = watchList.subjects().stream()
                    .filter(subject -> subject.trigger().name().equals(trigger.name()))
                    .toList();
            term.update(tx -> {
                Set<String> known = tx.cursors()
                        .of(subjects.stream().map(Subject::name).toList())
                        .keySet();
                tx.cursors()
                        .saveBaseline(
                                trigger,
                                subjects.stream()
                                        .filter(subject -> !known.contains(subject.name()))
                                        .collect(toMap(
                                                Subject::name, subject -> Cursor.skipping(subject, pollers::reading))));
            });
            lackingBaseline.remove(trigger.name());
            subjects.forEach(subject -> agenda.add(subject.name()));
        }
    }

    /** A pattern that has given no subject would be silent, so its trigger stands in the listings under its own name. */
    private List<Timeline.Entry> holdPatterns(Tx tx, Instant now) {
        StateChanges states = new StateChanges(
                tx, watchList.patterned().stream().map(Trigger::name).toList(), now);
        for (Trigger trigger : watchList.patterned()) {
            List<TablePattern> unmatched = watchList.unmatched(trigger);
            List<TablePattern> unreachable = unmatched.stream()
                    .filter(pattern -> pollers.of(pattern).outage().isPresent())
                    .toList();
            if (unmatched.isEmpty()) {
                states.clear(trigger.name());
            } else if (paused.containsKey(trigger.name())) {
                states.hold(trigger.name(), State.PAUSED, List.of());
            } else if (unreachable.isEmpty()) {
                states.hold(trigger.name(), State.NOT_VISIBLE, unmatched);
            } else if (unreachable.stream()
                    .allMatch(pattern -> pollers.of(pattern).unread())) {
                states.awaitRead(trigger.name(), unreachable);
            } else {
                states.hold(trigger.name(), State.UNREACHABLE, unreachable);
            }
        }
        return states.save();
    }

    private void reconsider(Predicate<String> triggers) {
        watchList.subjects().stream()
                .filter(subject -> triggers.test(subject.trigger().name()))
                .forEach(subject -> agenda.add(subject.name()));
    }

    private void report(List<DecisionBatch.Fired> fired, List<Timeline.Entry> transitions) {
        fired.forEach(event -> wiring.meters()
                .counter(
                        "landed.events",
                        "trigger",
                        event.subject().trigger().name(),
                        "reason",
                        Words.of(event.reason()))
                .increment());
        if (fired.size() > MOST_LOG_LINES) {
            LOG.info("{} subjects fired. landed events lists them.", fired.size());
        } else {
            fired.forEach(event ->
                    LOG.info("{} fired {} ({}).", event.subject().name(), event.id(), Words.of(event.reason())));
        }
        List<Timeline.Entry> held = transitions.stream()
                .filter(entry -> WORTH_A_LOG_LINE.contains(entry.what()))
                .toList();
        if (held.size() > MOST_LOG_LINES) {
            LOG.info("{} subjects are now held. landed status lists them.", held.size());
        } else {
            held.forEach(entry -> LOG.info("{} is held as {} by {}.", entry.about(), entry.what(), entry.detail()));
        }
    }
}
