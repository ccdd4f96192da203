package dev.landed.job;

import dev.landed.base.Refusal;
import dev.landed.delivery.DeliveryConfig;
import java.util.List;
import java.util.Optional;

/** The part of the configuration that says which work is to be done, and who hears how it went. */
public interface JobConfig extends DeliveryConfig {
    List<Job> jobs();

    default Optional<Job> job(String name) {
        return jobs().stream().filter(job -> job.name().equals(name)).findFirst();
    }

    /** The jobs that run for a trigger's events. */
    default List<Job> jobsOf(String trigger) {
        return jobs().stream().filter(job -> job.follows(trigger)).toList();
    }

    default Job requireJob(String name) {
        refuseIfReceiverFrozen(name);
        return job(name)
                .orElseThrow(() -> Refusal.unknown(
                        "job", name, jobs().stream().map(Job::name).toList()));
    }

    @Override
    default boolean receiverFrozen(String name) {
        return frozen(name) && job(name).isEmpty() && subscriber(name).isEmpty();
    }
}
