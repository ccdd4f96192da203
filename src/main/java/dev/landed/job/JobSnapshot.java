package dev.landed.job;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.problem.Snapshot;
import dev.landed.store.Tx;
import dev.landed.trigger.Interval;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A snapshot that also knows the triggers and the jobs. */
public class JobSnapshot extends Snapshot {
    private final JobConfig config;
    private final Map<String, Trigger> triggers = new HashMap<>();
    private final JobHealth jobHealth;
    private final Map<String, List<Problem>> failures = new HashMap<>();

    private final Map<String, Optional<State>> startHolds = new HashMap<>();

    public JobSnapshot(Tx tx, JobConfig config, Instant now) {
        super(tx, now);
        this.config = config;

        jobHealth = new JobHealth(tx, config, now);
    }

    public JobConfig config() {
        return config;
    }

    public final Optional<Trigger> trigger(String name) {
        if (triggers.isEmpty()) {
            config.triggers().forEach(trigger -> triggers.put(trigger.name(), trigger));
        }
        return Optional.ofNullable(triggers.get(name));
    }

    public final JobHealth jobHealth() {
        return jobHealth;
    }

    public final ZoneId zoneOf(String subject) {
        return trigger(Subject.triggerOf(subject))
                .map(trigger -> trigger.time().zone())
                .orElse(ZoneOffset.UTC);
    }

    /** A subject's interval in words, or null for none. */
    public final @Nullable String day(String subject, @Nullable Interval interval) {
        return interval == null ? null : interval.inWords(zoneOf(subject));
    }

    /** A job's open failures for a subject, oldest first. */
    final List<Problem> failuresOf(String job, String subject) {
        return failures
                .computeIfAbsent(subject, name -> new Problems(tx()).open(List.of(name), ProblemKind.JOB_FAILED))
                .stream()
                .filter(failure -> job.equals(failure.job()))
                .sorted(Comparator.comparing(Problem::since).thenComparingLong(Problem::id))
                .toList();
    }

    /** The pause or the state that keeps a subject's runs from starting. */
    final Optional<State> startHold(String subject) {
        return startHolds.computeIfAbsent(subject, name -> StartHolds.on(tx(), config, name));
    }
}
