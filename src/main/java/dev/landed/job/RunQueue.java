package dev.landed.job;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.CatchUp;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Each job's line of runs for a subject: who joins it, and who gives way to a newer run. It also stores every change that
 * {@link RunLifecycle} makes, together with what follows from it.
 */
final class RunQueue {
    private final Tx tx;
    private final JobConfig config;
    private final Instant now;

    RunQueue(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** Gives a job a run for each of the events, which are of different subjects, unless it has one for that id. */
    void add(Job job, List<EventRef> events) {
        Set<String> known = new Runs(tx)
                .ofEvents(events.stream().map(EventRef::id).toList()).stream()
                        .filter(run -> run.job().equals(job.name()))
                        .map(run -> run.event().id())
                        .collect(toSet());
        List<EventRef> fresh =
                events.stream().filter(event -> !known.contains(event.id())).toList();
        if (fresh.isEmpty()) {
            return;
        }
        // Landed cannot know which events an external job will skip, so there it is a report that supersedes.
        Map<String, List<Run>> waiting = job.catchUp() == CatchUp.LATEST && !(job.kind() instanceof JobKind.External)
                ? new Runs(tx)
                                .waiting(
                                        job.name(),
                                        fresh.stream().map(EventRef::subject).toList())
                                .stream()
                                .collect(groupingBy(run -> run.event().subject()))
                : Map.of();
        long position = tx.positions(fresh.size());
        List<Run> changed = new ArrayList<>();
        for (EventRef event : fresh) {
            Run run = Run.of(position++, job.name(), event, now);
            changed.addAll(supersede(job, waiting.getOrDefault(event.subject(), List.of()), run));
        }
        save(changed);
    }

    /** With {@code catch-up: latest}, ends the waiting runs that this one has overtaken. */
    void supersedeOlder(Run run) {
        latestJob(run)
                .ifPresent(job -> save(new Runs(tx)
                        .waiting(job.name(), List.of(run.event().subject())).stream()
                                .filter(older -> older.givesWayTo(run.event()))
                                .map(older -> superseded(older, run))
                                .toList()));
    }

    /** A run that must wait again gives way to a newer one that has come meanwhile. */
    void backInLine(Run run) {
        Job job = latestJob(run).orElse(null);
        Run newer = job == null
                ? null
                : new Runs(tx).newest(run.job(), run.event().subject()).orElse(null);
        if (job == null || newer == null || newer.state() != RunState.WAITING || !run.givesWayTo(newer.event())) {
            save(run);
        } else {
            save(supersede(job, List.of(run), newer));
        }
    }

    Run save(Run run) {
        save(List.of(run));
        return run;
    }

    /** The older runs that give way, and last the newer one with what it inherits. */
    private List<Run> supersede(Job job, List<Run> older, Run newer) {
        List<Run> changed = new ArrayList<>();
        Run heir = newer;
        for (Run old : older) {
            if (old.givesWayTo(newer.event())) {
                // If each retry gave way in silence, a job that always fails would never be seen to.
                boolean failed =
                        !old.hasOwnQueue() && !old.attempts().isEmpty() && old.failuresInARow() >= job.attempts();
                changed.add(failed ? old.ended(RunState.FAILED, "", now) : superseded(old, newer));
                heir = heir.inheriting(old, failed ? 0 : old.failuresInARow(), now);
            }
        }
        changed.add(heir);
        return changed;
    }

    private Run superseded(Run old, Run newer) {
        return old.ended(RunState.SUPERSEDED, "The run for " + newer.event().id() + " took its place.", now);
    }

    private Optional<Job> latestJob(Run run) {
        return config.job(run.job()).filter(job -> job.catchUp() == CatchUp.LATEST);
    }

    private void save(List<Run> runs) {
        new Runs(tx).save(runs, now);
        runs.forEach(new JobFailures(tx, config)::note);
        RunEvents.announce(tx, config, runs, now);
    }
}
