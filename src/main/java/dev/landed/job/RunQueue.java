package dev.landed.job;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.CatchUp;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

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

    /** Gives a job a run for each of the events, which are in their order, unless it has one for that id. */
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
        boolean supersedes = !(job.kind() instanceof JobKind.External);
        Predicate<EventRef> takesAllWaiting =
                event -> supersedes && job.catchUp() != CatchUp.ALL && !job.takesAlone(event);
        List<String> asAWhole = fresh.stream()
                .filter(takesAllWaiting)
                .map(EventRef::subject)
                .distinct()
                .toList();
        Map<String, List<Run>> waiting = new Runs(tx)
                .waiting(job.name(), asAWhole).stream()
                        .collect(groupingBy(run -> run.event().subject()));
        long position = tx.positions(fresh.size());
        Map<Long, Run> changed = new LinkedHashMap<>();
        for (EventRef event : fresh) {
            List<Run> rivals = new ArrayList<>(waiting.getOrDefault(event.subject(), List.of()));
            // An interval's first event has no rival, however long the line is.
            if (supersedes && job.takesAlone(event) && event.reason() != Reason.ADVANCED) {
                rivals.addAll(new Runs(tx).ofInterval(job.name(), event));
                changed.values().stream()
                        .filter(run -> run.event().subject().equals(event.subject()))
                        .forEach(rivals::add);
            }
            List<Run> runs = supersede(
                    job,
                    rivals.stream()
                            .map(run -> changed.getOrDefault(run.position(), run))
                            .distinct()
                            .toList(),
                    Run.of(position++, job.name(), event, now));
            runs.forEach(run -> changed.put(run.position(), run));
            if (takesAllWaiting.test(event)) {
                waiting.put(event.subject(), runs.subList(runs.size() - 1, runs.size()));
            }
        }
        save(List.copyOf(changed.values()));
    }

    /** Ends the waiting runs that this one has overtaken. */
    void supersedeOlder(Run run) {
        config.job(run.job())
                .ifPresent(job -> save(rivals(job, run).stream()
                        .filter(older -> older.givesWayTo(run.event(), job))
                        .map(older -> superseded(older, run))
                        .toList()));
    }

    /** A run that must wait again gives way to a newer one that has come meanwhile. */
    void backInLine(Run run) {
        save(config.job(run.job())
                .flatMap(job -> rivals(job, run).stream()
                        .filter(newer -> newer.state() == RunState.WAITING && run.givesWayTo(newer.event(), job))
                        .reduce((earlier, later) -> later)
                        .map(newer -> supersede(job, List.of(run), newer)))
                .orElse(List.of(run)));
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
            if (old.givesWayTo(newer.event(), job)) {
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

    private List<Run> rivals(Job job, Run run) {
        if (job.takesAlone(run.event())) {
            return new Runs(tx).ofInterval(job.name(), run.event());
        }
        return job.catchUp() == CatchUp.ALL
                ? List.of()
                : new Runs(tx).waiting(job.name(), List.of(run.event().subject()));
    }

    private void save(List<Run> runs) {
        new Runs(tx).save(runs, now);
        new JobIntervals(tx).note(runs, now);
        runs.stream()
                .filter(run -> run.state() == RunState.SUCCEEDED && run.event().live())
                .filter(run -> run.event().interval() != null
                        && config.job(run.job())
                                .filter(job -> !job.takesAlone(run.event()))
                                .isPresent())
                .forEach(run -> new JobIntervals(tx).skipThoseBefore(run, now));
        runs.forEach(new JobFailures(tx, config)::note);
        RunEvents.announce(tx, config, runs, now);
    }
}
