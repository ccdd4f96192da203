package dev.landed.job;

import dev.landed.problem.Snapshot;
import dev.landed.store.Tx;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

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
}
