package dev.landed.job;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Spelling;
import dev.landed.event.CatchUp;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Refuses an {@code after} that could never be met. */
public final class JobOrder {
    private final Map<String, Job> jobs;
    private final List<Trigger> triggers;
    private final Predicate<String> unseen;

    /** @param unseen the names of jobs that may exist though they are not among {@code jobs} */
    public JobOrder(List<Job> jobs, List<Trigger> triggers, Predicate<String> unseen) {
        this.unseen = unseen;
        this.jobs = jobs.stream().collect(toMap(Job::name, job -> job, (first, twin) -> first));
        this.triggers = triggers;
    }

    public List<String> problemsOf(Job job) {
        List<String> problems = new ArrayList<>();
        for (String name : job.after()) {
            Job prerequisite = jobs.get(name);
            if (prerequisite == null && unseen.test(name)) {
                continue;
            }
            if (prerequisite == null) {
                problems.add("names " + name + ", which is not a job"
                        + Spelling.nearest(name, jobs.keySet())
                                .map(nearest -> ". Did you mean " + nearest + "?")
                                .orElse(""));
                continue;
            }
            List<String> lacking = triggers.stream()
                    .map(Trigger::name)
                    .filter(trigger -> job.follows(trigger) && !prerequisite.follows(trigger))
                    .toList();
            if (!lacking.isEmpty()) {
                problems.add("names " + name + ", which never runs for " + Phrases.list(lacking)
                        + ". Add that to its triggers");
            }
            if (job.catchUp() == CatchUp.ALL && prerequisite.catchUp() != CatchUp.ALL) {
                problems.add("names " + name + ", which may skip events that " + job.name()
                        + " must run for. Give both the same catch-up");
            }
        }
        cycle(new ArrayList<>(List.of(job.name())), new HashSet<>())
                .ifPresent(path -> problems.add("makes a cycle: " + String.join(" after ", path)));
        return problems;
    }

    /** A way from the end of the path back to its start. */
    private Optional<List<String>> cycle(List<String> path, Set<String> seen) {
        Job last = jobs.get(path.get(path.size() - 1));
        for (String next : last == null ? List.<String>of() : last.after()) {
            List<String> longer = Stream.concat(path.stream(), Stream.of(next)).toList();
            Optional<List<String>> found = next.equals(path.get(0))
                    ? Optional.of(longer)
                    : seen.add(next) ? cycle(longer, seen) : Optional.empty();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
