package dev.landed.job;

import dev.landed.problem.Snapshot;
import dev.landed.store.Tx;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A snapshot that also knows the triggers and the jobs. */
public class JobSnapshot extends Snapshot {
    private final JobConfig config;
    private final Map<String, Trigger> triggers = new HashMap<>();
    private final JobHealth jobHealth;

    public JobSnapshot(Tx tx, JobConfig config, Instant now) {
        super(tx, now);
        this.config = config;
        config.triggers().forEach(trigger -> triggers.put(trigger.name(), trigger));
        jobHealth = new JobHealth(tx, config, now);
    }

    public JobConfig config() {
        return config;
    }

    public final Optional<Trigger> trigger(String name) {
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
}
