package dev.landed.job;

import dev.landed.base.text.Words;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.event.StoredEvent;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.util.List;
import java.util.Optional;

/** Why an operator must insist before old work is done again. Each answer is a sentence, or empty if there is no need. */
public final class ForceNeeded {

    private ForceNeeded() {}

    static Optional<String> toRetry(JobSnapshot snapshot, Run run) {
        return snapshot.config()
                .job(run.job())
                .flatMap(job -> overtaken(snapshot, job, run.event(), "retry"))
                .or(() -> held(snapshot, run.event().subject()));
    }

    /** For a landed event, and the jobs that would get it again. */
    public static Optional<String> toRerun(JobSnapshot snapshot, StoredEvent stored, List<Job> jobs) {
        EventRef event = original(snapshot, stored);
        return jobs.stream()
                .flatMap(job ->
                        overtaken(snapshot, job, event, "rerun")
                                .or(() -> aboutToBeOvertaken(snapshot, job, event))
                                .stream())
                .findFirst()
                .or(() -> held(snapshot, stored.event().subject()));
    }

    private static Optional<String> overtaken(JobSnapshot snapshot, Job job, EventRef event, String action) {
        return new Runs(snapshot.tx())
                .overtaking(job, event)
                .map(newer -> "A newer run of " + job.name() + " has succeeded, for "
                        + newer.event().id() + ", so a " + action + " could put older results over newer ones.");
    }

    /** A retry gives way to such a run when it succeeds, but a rerun would start after it. */
    private static Optional<String> aboutToBeOvertaken(JobSnapshot snapshot, Job job, EventRef event) {
        return job.takesAlone(event)
                ? new Runs(snapshot.tx())
                        .ofInterval(job.name(), event).stream()
                                .filter(run ->
                                        !run.state().ended() && run.event().newerThan(event))
                                .findFirst()
                                .map(newer -> "A newer run of " + job.name() + " is on its way, for "
                                        + newer.event().id() + ", so a rerun could put older results over newer ones.")
                : Optional.empty();
    }

    private static Optional<String> held(JobSnapshot snapshot, String subject) {
        return snapshot.startHold(subject)
                .map(hold -> hold == State.PAUSED
                        ? "The trigger " + Subject.triggerOf(subject) + " is paused."
                        : subject + " is held as " + Words.of(hold)
                                + ", and a job that does not read at as_of would get those rows.");
    }

    /** A rerun is as old as the event that it repeats. If that is no longer kept, it is older than any that is. */
    private static EventRef original(JobSnapshot snapshot, StoredEvent stored) {
        LandedData data = stored.event().landedData();
        Interval interval = data.interval() == null ? null : data.interval().bounds();
        return data.rerunOf() == null
                ? EventRef.of(stored, data.reason(), interval)
                : new Events(snapshot.tx())
                        .withId(data.rerunOf())
                        .map(earlier -> original(snapshot, earlier))
                        .orElseGet(() -> new EventRef(0, "", stored.event().subject(), 0, Reason.ADVANCED, interval));
    }
}
