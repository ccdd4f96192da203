package dev.landed.simulation;

import static dev.landed.simulation.Invariant.NEVER_EARLY;
import static dev.landed.simulation.Invariant.NO_JOB_STARVES;
import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.event.Event;
import dev.landed.job.Run;
import dev.landed.job.RunState;
import dev.landed.job.Runs;
import dev.landed.job.StartHolds;
import dev.landed.store.Tx;
import dev.landed.store.WriteSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks what Landed stores about runs against the work that was done, and that every subject gets its turn. */
final class RunAuditor {
    private final Work work;
    private final List<Run> unchecked = new ArrayList<>();
    private final Map<List<String>, Run> runs = new LinkedHashMap<>();

    /** For each job and subject that is due, the other subjects that have begun since. */
    private final Map<List<String>, Set<String>> passedBy = new HashMap<>();

    RunAuditor(Work work) {
        this.work = work;
    }

    void committed(WriteSummary written) {
        written.records(Run.class).forEach(work::saved);
        unchecked.addAll(written.records(Run.class));
    }

    void afterStep(Tx tx, Config config, Instant now) {
        for (Run run : unchecked) {
            Run before = runs.put(List.of(run.job(), run.event().id()), run);
            NEVER_EARLY.check(
                    run.state() != RunState.SUCCEEDED
                            || work.succeeded(run.job(), run.event().id()),
                    "%s did not",
                    run);
            if (before == null) {
                config.job(run.job()).orElseThrow().after().forEach(prerequisite -> followed(run, prerequisite));
            } else if (before.state() == RunState.WAITING && run.state() == RunState.STARTING) {
                began(run);
            }
        }
        unchecked.clear();
        // Turns are told apart by their time, so one that became due in this very instant is left out.
        Set<List<String>> due = config.jobs().stream()
                .flatMap(job -> new Runs(tx)
                        .due(job.name(), new StartHolds(List.of(), List.of()), now.minusMillis(1), 100).stream())
                .map(run -> List.of(run.job(), run.event().subject()))
                .collect(toSet());
        passedBy.keySet().retainAll(due);
        due.forEach(line -> passedBy.putIfAbsent(line, new HashSet<>()));
    }

    /** An operator who cancels a subject's run, or an edit that lets others go first, starves nobody. */
    void forgetTurns() {
        passedBy.clear();
    }

    List<Run> all() {
        return List.copyOf(runs.values());
    }

    boolean drained() {
        return unfinished().isEmpty();
    }

    /** Each job has run for these last events, on which nothing failed, and no event of a job with all was skipped. */
    void atTheEnd(List<Event> last, List<Event> all) {
        NO_JOB_STARVES.check(drained(), "these never ended: %s", unfinished());
        for (Event event : last) {
            Stream.concat(JobSetup.LATEST.stream(), JobSetup.ALL.stream())
                    .forEach(job ->
                            NO_JOB_STARVES.check(work.succeeded(job, event.id()), "%s never ran for %s", job, event));
        }
        for (Event event : all) {
            Run run = runs.get(List.of("every", event.id()));
            NO_JOB_STARVES.check(run != null && run.state() != RunState.SUPERSEDED, "every skipped %s", event);
        }
    }

    private List<Run> unfinished() {
        return runs.values().stream()
                .filter(run -> !run.state().ended() && !run.job().equals("passing"))
                .toList();
    }

    private void followed(Run run, String prerequisite) {
        boolean met = work.succeeded(prerequisite, run.event().id())
                || (JobSetup.LATEST.contains(run.job())
                        && runs.values().stream()
                                .anyMatch(other -> other.job().equals(prerequisite)
                                        && other.state() == RunState.SUCCEEDED
                                        && other.event()
                                                .subject()
                                                .equals(run.event().subject())
                                        && other.event().newerThan(run.event())));
        NEVER_EARLY.check(met, "%s came before %s", run, prerequisite);
    }

    private void began(Run run) {
        String subject = run.event().subject();
        passedBy.remove(List.of(run.job(), subject));
        passedBy.forEach((line, others) -> NO_JOB_STARVES.check(
                !line.get(0).equals(run.job()) || others.add(subject),
                "%s began for %s twice while %s waited",
                run.job(),
                subject,
                line.get(1)));
    }
}
