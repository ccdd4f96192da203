package dev.landed.job;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.CatchUp;
import dev.landed.event.Event;
import dev.landed.event.StoredEvent;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    /** For landed events of different subjects. */
    public void of(List<StoredEvent> events) {
        if (config.jobs().isEmpty()) {
            return;
        }
        Map<String, List<EventRef>> byTrigger = events.stream()
                .map(stored -> reference(stored, false))
                .collect(groupingBy(EventRef::trigger, LinkedHashMap::new, toList()));
        for (Job job : config.jobs()) {
            List<EventRef> followed = byTrigger.entrySet().stream()
                    .filter(trigger -> job.follows(trigger.getKey()))
                    .flatMap(trigger -> trigger.getValue().stream())
                    .toList();
            if (job.after().isEmpty()) {
                new RunQueue(tx, config, now).add(job, followed);
            } else if (!followed.isEmpty()) {
                await(job, followed);
            }
        }
    }

    /** For a rerun that goes to these jobs. A prerequisite that is not among them counts as met. */
    public void ofRerun(StoredEvent stored, List<Job> jobs) {
        EventRef event = reference(stored, true);
        Set<String> chosen = jobs.stream().map(Job::name).collect(toSet());
        for (Job job : jobs) {
            List<String> leftOut =
                    job.after().stream().filter(name -> !chosen.contains(name)).toList();
            if (leftOut.size() == job.after().size()) {
                new RunQueue(tx, config, now).add(job, List.of(event));
            } else {
                new AwaitedRuns(tx).add(List.of(new AwaitedRuns.Awaited(job.name(), event, now, leftOut)));
            }
        }
    }

    private void await(Job job, List<EventRef> events) {
        // An edit can bring back an id that has had its runs. No prerequisite runs for it again, so nothing is awaited.
        Set<EventRef> these = Set.copyOf(events);
        Set<String> repeated = new Runs(tx)
                .ofEvents(events.stream().map(EventRef::id).toList()).stream()
                        .filter(run -> !these.contains(run.event()))
                        .map(run -> run.event().id())
                        .collect(toSet());
        List<EventRef> fresh =
                events.stream().filter(event -> !repeated.contains(event.id())).toList();
        if (job.catchUp() == CatchUp.LATEST) {
            new AwaitedRuns(tx).removeOlder(job.name(), fresh);
        }
        new AwaitedRuns(tx)
                .add(fresh.stream()
                        .map(event -> new AwaitedRuns.Awaited(job.name(), event, now, List.of()))
                        .toList());
    }

    private static EventRef reference(StoredEvent stored, boolean rerun) {
        Event event = stored.event();
        return new EventRef(stored.position(), event.id(), event.subject(), event.sequence(), rerun, event.manual());
    }
}
