package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.StoredEvent;
import dev.landed.store.Tx;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives jobs their runs, in the transaction that stores the events. */
public final class NewRuns {
    private final Tx tx;
    private final JobConfig config;
    private final Instant now;

    public NewRuns(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** A stored event, and the jobs that get it. */
    public record Given(
            StoredEvent stored, Reason reason, @Nullable Interval interval, List<Job> jobs) {}

    /** For landed events, in their order. A prerequisite that does not get a rerun counts as met for it. */
    public void of(List<Given> events) {
        Map<String, List<EventRef>> byJob = new HashMap<>();
        for (Given given : events) {
            EventRef event = EventRef.of(given.stored(), given.reason(), given.interval());
            Set<String> chosen =
                    event.rerun() ? given.jobs().stream().map(Job::name).collect(toSet()) : Set.of();
            for (Job job : given.jobs()) {
                if (event.rerun()) {
                    rerun(
                            job,
                            event,
                            job.after().stream()
                                    .filter(name -> !chosen.contains(name))
                                    .toList());
                } else {
                    byJob.computeIfAbsent(job.name(), first -> new ArrayList<>())
                            .add(event);
                }
            }
        }
        List<Job> jobs = byJob.isEmpty()
                ? List.of()
                : config.jobs().stream()
                        .filter(job -> byJob.containsKey(job.name()))
                        .toList();
        // All owe first, so that no job takes its prerequisite's earlier success for this event's.
        jobs.forEach(job -> byJob.put(
                job.name(), new JobIntervals(tx).owe(job.name(), fresh(requireNonNull(byJob.get(job.name()))), now)));
        for (Job job : jobs) {
            List<EventRef> owed = requireNonNull(byJob.get(job.name()));
            if (job.after().isEmpty()) {
                new RunQueue(tx, config, now).add(job, owed);
            } else {
                await(job, owed);
            }
        }
    }

    private void rerun(Job job, EventRef event, List<String> leftOut) {
        if (leftOut.size() == job.after().size()) {
            new RunQueue(tx, config, now).add(job, List.of(event));
        } else {
            new AwaitedRuns(tx).add(List.of(new AwaitedRuns.Awaited(job.name(), event, now, leftOut)));
        }
    }

    private void await(Job job, List<EventRef> events) {
        List<AwaitedRuns.Awaited> awaited = events.stream()
                .map(event -> new AwaitedRuns.Awaited(job.name(), event, now, List.of()))
                .toList();
        new AwaitedRuns(tx).add(awaited);
        new AwaitedRuns(tx).removeOlder(job, events);
        // A past interval may not go to the prerequisites at all.
        awaited.stream()
                .filter(one -> one.event().reason().ofThePast())
                .forEach(new Prerequisites(tx, config, new RunQueue(tx, config, now))::lookAgain);
    }

    /** An edit can bring back an id that has had its runs. Nothing runs for it again, so nothing is owed or awaited. */
    private List<EventRef> fresh(List<EventRef> events) {
        Set<EventRef> these = Set.copyOf(events);
        Set<String> repeated = new Runs(tx)
                .ofEvents(events.stream().map(EventRef::id).toList()).stream()
                        .filter(run -> !these.contains(run.event()))
                        .map(run -> run.event().id())
                        .collect(toSet());
        return events.stream().filter(event -> !repeated.contains(event.id())).toList();
    }
}
