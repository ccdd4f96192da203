package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.check.CheckRound;
import dev.landed.check.CheckRounds;
import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.job.JobHealth;
import dev.landed.job.JobKind;
import dev.landed.job.Runs;
import dev.landed.problem.AlertProblem;
import dev.landed.problem.Faults;
import dev.landed.problem.Incidents;
import dev.landed.stage.WatchList;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds all that is wrong, through indexes: the cost grows with the trouble, and not with the subjects that are well. */
final class Troubles {
    private static final Set<State> HELD = EnumSet.of(
            State.NEVER_REFRESHED,
            State.BEHIND,
            State.TOO_OLD,
            State.TOO_FEW_ROWS,
            State.SHRUNK,
            State.CHECK_ERROR,
            State.BROKEN);

    private final Tx tx;
    private final WatchList watchList;
    private final Config config;
    private final Map<Alerts.Key, Alerts.Alert> stored;
    private final Map<Alerts.Key, Trouble> found = new LinkedHashMap<>();

    private Troubles(Tx tx, WatchList watchList, Config config, Map<Alerts.Key, Alerts.Alert> stored) {
        this.tx = tx;
        this.watchList = watchList;
        this.config = config;
        this.stored = stored;
    }

    static Map<Alerts.Key, Trouble> find(
            Tx tx, WatchList watchList, Config config, Map<Alerts.Key, Alerts.Alert> stored, Instant now) {
        Troubles troubles = new Troubles(tx, watchList, config, stored);
        new Incidents(tx).all().stream().map(Trouble.OfTable::new).forEach(one -> troubles.found.put(one.key(), one));
        troubles.deadlines();
        troubles.jobs(now);
        troubles.holds();
        troubles.failedChecks();
        troubles.hiddenHolds();
        troubles.teams(now);
        return troubles.found;
    }

    /** A miss that ended before anyone was told of it is trouble too, until its alert has opened. */
    private void deadlines() {
        MissedDeadlines missed = new MissedDeadlines(tx);
        Stream.concat(missed.open().stream(), missed.untold(Integer.MAX_VALUE).stream())
                .map(Trouble.OfSubject::late)
                .forEach(this::add);
    }

    private void jobs(Instant now) {
        JobHealth health = new JobHealth(tx, config, now);
        health.failures()
                .forEach(one ->
                        add(Trouble.OfSubject.of(one.subject(), AlertProblem.JOB_FAILED, one.job(), one.since())));
        health.holdUps()
                .forEach(one ->
                        add(Trouble.OfSubject.of(one.subject(), AlertProblem.JOB_STUCK, one.job(), one.since())));
        stillUnclaimed(now);
    }

    /** After a takeover, workers get a while to come back. That is no recovery for a run that none has claimed. */
    private void stillUnclaimed(Instant now) {
        Map<String, List<Alerts.Alert>> byJob = stored.values().stream()
                .filter(alert -> alert.key().problem().equals(Words.of(AlertProblem.JOB_STUCK))
                        && !found.containsKey(alert.key()))
                .collect(groupingBy(alert -> alert.key().job()));
        byJob.forEach((job, alerts) -> {
            if (config.job(job)
                            .filter(one -> one.kind() instanceof JobKind.Worker)
                            .isEmpty()
                    || tx.pauses().of(Pauses.Kind.JOB).containsKey(job)
                    || new Runs(tx).countActive(job) > 0) {
                return;
            }
            Map<String, Instant> due = new Runs(tx).dueSubjects(job, List.of(), now);
            alerts.stream()
                    .filter(alert -> !due.getOrDefault(alert.key().subject(), Instant.MAX)
                            .isAfter(alert.since()))
                    .map(alert ->
                            Trouble.OfSubject.of(alert.key().subject(), AlertProblem.JOB_STUCK, job, alert.since()))
                    .forEach(trouble -> add(trouble.as(Trouble.OfSubject.Sign.HIDDEN)));
        });
    }

    /** One table that cannot be read while its scope can has no incident, so it counts as a hold. */
    private void holds() {
        List<String> names = Stream.concat(HELD.stream(), Stream.of(State.CHECK_FAILED))
                .flatMap(state -> new Subjects(tx).namesIn(state).stream())
                .collect(toCollection(ArrayList::new));
        names.addAll(new Subjects(tx).namesUnreachableAlone());
        for (SubjectState subject : new TreeMap<>(new Subjects(tx).of(names)).values()) {
            AlertProblem problem =
                    subject.state() == State.CHECK_FAILED ? AlertProblem.CHECK_FAILED : AlertProblem.HELD;
            add(Trouble.OfSubject.of(subject.subject(), problem, null, subject.since()));
        }
    }

    /** A failure need not be in the state when it is looked at: a window may have closed, or the next round begun. */
    private void failedChecks() {
        Map<String, Instant> since = new TreeMap<>(new CheckRounds(tx).failed());
        new Subjects(tx)
                .of(new Subjects(tx).namesCheckedAgain())
                .forEach((name, subject) -> subject.ownHold()
                        .filter(own -> own.state() == State.CHECK_FAILED)
                        .ifPresent(own -> since.put(name, own.since())));
        Set<String> paused = tx.pauses().of(Pauses.Kind.TRIGGER).keySet();
        since.forEach((name, time) -> {
            Trouble.OfSubject trouble = Trouble.OfSubject.of(name, AlertProblem.CHECK_FAILED, null, time);
            if (!found.containsKey(trouble.key())
                    && !paused.contains(Subject.triggerOf(name))
                    && watchList
                            .subject(name)
                            .filter(subject -> subject.trigger().quality().needsRound())
                            .isPresent()) {
                add(trouble);
            }
        });
    }

    private void hiddenHolds() {
        for (AlertProblem problem : List.of(AlertProblem.HELD, AlertProblem.CHECK_FAILED)) {
            Map<String, Instant> unseen = stored.values().stream()
                    .filter(alert -> alert.key().problem().equals(Words.of(problem)) && !found.containsKey(alert.key()))
                    .collect(toMap(alert -> alert.key().subject(), Alerts.Alert::since));
            Map<String, SubjectState> states = new Subjects(tx).of(unseen.keySet());
            Map<String, Cursor> cursors = new Cursors(tx).of(unseen.keySet());
            Map<String, CheckRound> rounds = new CheckRounds(tx).of(unseen.keySet());
            unseen.forEach((name, since) -> {
                SubjectState subject = states.get(name);
                Instant lastEvent = cursors.getOrDefault(name, Cursor.NONE).lastEventAt();
                boolean fired = lastEvent != null && lastEvent.isAfter(since);
                if (subject != null && hides(subject.state(), problem, rounds.get(name), fired)) {
                    add(Trouble.OfSubject.of(name, problem, null, since).as(Trouble.OfSubject.Sign.HIDDEN));
                }
            });
        }
    }

    /** Whether a state leaves it unknown that a problem has ended. {@code fired} is about the time since it began. */
    private static boolean hides(State state, AlertProblem problem, @Nullable CheckRound round, boolean fired) {
        return switch (state) {
            case PAUSED -> false;
            // A check that gives no answer is no pass.
            case UNREACHABLE, CHECK_ERROR -> true;
            // When checks take longer than refreshes, a subject that is well goes from one round straight to the next.
            case CHECKING -> !fired;
            // An earlier hold, such as a closed window, keeps the checks from running again.
            default ->
                round != null
                        && (round.phase() == CheckRound.Phase.ERROR
                                || (round.phase() == CheckRound.Phase.FAILED && problem == AlertProblem.CHECK_FAILED));
        };
    }

    /** A frozen team's subjects are known from the store alone. */
    private void teams(Instant now) {
        for (Faults.Fault fault : new Faults(tx).all()) {
            if (fault.kind() == Faults.Kind.TEAM && !now.isBefore(fault.since().plus(Trouble.OfSubject.PATIENCE))) {
                new Subjects(tx)
                        .names().stream()
                                .filter(subject -> subject.startsWith(fault.name()))
                                .map(subject -> Trouble.OfSubject.of(subject, AlertProblem.HELD, null, fault.since())
                                        .as(Trouble.OfSubject.Sign.OF_TEAM))
                                .forEach(trouble -> found.put(trouble.key(), trouble));
            }
        }
    }

    private void add(Trouble.OfSubject trouble) {
        if (watchList.subject(trouble.subject()).isPresent()) {
            Alerts.Alert known = stored.get(trouble.key());
            found.put(trouble.key(), known == null ? trouble : trouble.countedFrom(known.since()));
        }
    }
}
