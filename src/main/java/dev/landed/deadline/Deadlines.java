package dev.landed.deadline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.Events;
import dev.landed.job.Job;
import dev.landed.job.JobConfig;
import dev.landed.poll.ScopePollers;
import dev.landed.problem.ProblemOutcome;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.trigger.Decision;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import io.micrometer.core.instrument.Counter;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stage that judges each deadline when it comes, and looks again at a late subject whenever it may have been served. */
public final class Deadlines implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(Deadlines.class);
    private static final int BATCH = 500;
    private static final int MOST_LOG_LINES = 10;

    private final Term term;
    private final Supplier<? extends JobConfig> planned;

    private final ScopePollers pollers;
    private final WatchWiring wiring;
    private final DueSubjects due = new DueSubjects();

    /** The subjects that cannot be judged until their first read has ended, or refresh history has answered. */
    private final Set<String> unsettled = new HashSet<>();

    /** Only these subjects' open misses are read again, so that judging a tick costs the same however many were missed. */
    private final Set<String> progressed = new HashSet<>();

    private final LookTimer timer = new LookTimer();

    /** The triggers whose intervals can be served with no event. */
    private Set<String> onChange = Set.of();

    private long eventsSeenThrough;

    private Map<String, List<Job>> jobsByTrigger = Map.of();
    private int subjectsSeen;

    public Deadlines(Term term, Supplier<? extends JobConfig> planned, ScopePollers pollers, WatchWiring wiring) {

        this.planned = planned;

        this.term = term;
        this.pollers = pollers;
        this.wiring = wiring;
    }

    /** Hears what the rule has decided. */
    public void decided(Map<String, Decision.Hold> holds) {
        timer.makeDue();
        holds.forEach((subject, hold) -> {
            if (!jobsByTrigger.isEmpty()
                    && (unsettled.contains(subject) || onChange.contains(Subject.triggerOf(subject)))) {
                lookAgainAt(subject);
            }
        });
    }

    /** Forgets the deadlines that are gone, and ends their misses, so that no alert waits for ever. */
    @Override
    public void plan(WatchList watchList, Instant now) {
        JobConfig config = planned.get();
        jobsByTrigger = config.triggers().stream()
                .filter(trigger -> trigger.time().cutoff() != null)
                .collect(toMap(Trigger::name, trigger -> config.jobsOf(trigger.name())));
        onChange = config.triggers().stream()
                .filter(trigger -> trigger.policy().fireOn() == Policy.FireOn.CHANGE)
                .map(Trigger::name)
                .collect(toSet());
        due.clear();
        unsettled.clear();
        subjectsSeen = 0;
        Set<JudgedTicks.Owner> owners = watchList.subjects().stream()
                .flatMap(subject -> rules(subject).stream())
                .map(JudgedTicks.Owner::of)
                .collect(toSet());
        Predicate<JudgedTicks.Owner> gone = owner -> !owners.contains(owner)
                && !config.frozen(Subject.triggerOf(owner.subject()))
                && (owner.job() == null || !config.frozen(owner.job()));
        term.update(tx -> {
            new JudgedTicks(tx)
                    .remove(new JudgedTicks(tx).owners().stream().filter(gone).toList());
            new MissedDeadlines(tx)
                    .end(
                            new MissedDeadlines(tx)
                                    .open().stream()
                                            .filter(missed -> gone.test(JudgedTicks.Owner.of(missed)))
                                            .map(missed -> missed.ended(now))
                                            .toList(),
                            ProblemOutcome.REMOVED);
            eventsSeenThrough = new Events(tx).extent().newest();
        });
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (jobsByTrigger.isEmpty()) {
            return WHEN_WOKEN;
        }
        noteNewSubjects(watchList);
        if (timer.due(now)) {
            noteProgress();
            timer.looked(now);
        }

        Map<Subject, List<DeadlineRule>> batch = new LinkedHashMap<>();
        for (String name : due.due(now, BATCH)) {
            watchList
                    .subject(name)
                    .ifPresentOrElse(
                            subject -> batch.put(subject, rules(subject)), () -> due.decided(name, Optional.empty()));
        }
        if (!batch.isEmpty()) {
            judge(batch, now);
        }
        return due.next(now).filter(timer.next()::isAfter).orElse(timer.next());
    }

    /** A deadline is served by an event or by a run's success, which any replica may store and which has an event too. */
    private void noteProgress() {
        eventsSeenThrough = term.read(tx -> {
            new Events(tx).subjectsServedAfter(eventsSeenThrough).forEach(this::lookAgainAt);
            return new Events(tx).extent().newest();
        });
    }

    private void lookAgainAt(String subject) {
        if (jobsByTrigger.containsKey(Subject.triggerOf(subject))) {
            progressed.add(subject);
            due.add(subject);
        }
    }

    /** Patterns add subjects at the end of the list, and only a plan removes any. */
    private void noteNewSubjects(WatchList watchList) {
        if (watchList.subjects().size() > subjectsSeen) {
            watchList.subjects().stream()
                    .skip(subjectsSeen)
                    .flatMap(subject -> rules(subject).stream())
                    .forEach(rule -> {
                        lookAgainAt(rule.subject());
                        // A counter that began at one would hide its first miss from a rate.
                        counter(JudgedTicks.Owner.of(rule)).increment(0);
                    });
            subjectsSeen = watchList.subjects().size();
        }
    }

    private void judge(Map<Subject, List<DeadlineRule>> batch, Instant now) {
        DeadlineBatch.Result result =
                term.write(tx -> new DeadlineBatch(tx, pollers::reading, batch, progressed, now).judge());
        for (Subject subject : batch.keySet()) {
            due.decided(subject.name(), Optional.ofNullable(result.nextDue().get(subject.name())));
            unsettled.remove(subject.name());
            progressed.remove(subject.name());
        }
        unsettled.addAll(result.unsettled());
        result.missed().forEach(missed -> counter(JudgedTicks.Owner.of(missed)).increment());
        if (result.missed().size() > MOST_LOG_LINES) {
            LOG.warn(
                    "{} deadlines were missed. landed status lists what is late.",
                    result.missed().size());
        } else {
            result.missed()
                    .forEach(missed -> LogFields.ofSubject(missed.subject())
                            .job(missed.job())
                            .warn(LOG, "{} is late. {}", missed.subject(), DeadlineBatch.describe(missed)));
        }
    }

    private Counter counter(JudgedTicks.Owner owner) {
        return wiring.meters()
                .counter(
                        "landed.deadlines.missed",
                        "trigger",
                        Subject.triggerOf(owner.subject()),
                        "job_name",
                        requireNonNullElse(owner.job(), ""));
    }

    private List<DeadlineRule> rules(Subject subject) {
        return DeadlineRule.of(
                subject.name(),
                subject.trigger(),
                jobsByTrigger.getOrDefault(subject.trigger().name(), List.of()));
    }
}
