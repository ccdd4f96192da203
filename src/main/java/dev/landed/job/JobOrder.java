package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Spelling;
import dev.landed.event.CatchUp;
import dev.landed.trigger.Trigger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The order that {@code after} puts jobs in. It refuses one that could never be met. */
public final class JobOrder {
    private final Map<String, Job> jobs;
    private final List<Trigger> triggers;
    private final Set<String> onOrAfterACycle;
    private final Predicate<String> unseen;

    /** @param unseen the names of jobs that may exist though they are not among {@code jobs} */
    public JobOrder(List<Job> jobs, List<Trigger> triggers, Predicate<String> unseen) {
        this.unseen = unseen;
        this.jobs = jobs.stream().collect(toMap(Job::name, job -> job, (first, twin) -> first));
        this.triggers = triggers;
        onOrAfterACycle = new HashSet<>(this.jobs.keySet());
        inOrder(this.jobs.values()).forEach(job -> onOrAfterACycle.remove(job.name()));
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
            boolean needsEveryInterval = job.catchUp() == null
                    && prerequisite.catchUp() == CatchUp.LATEST
                    && triggers.stream()
                            .anyMatch(trigger -> trigger.time().cutoff() != null && job.follows(trigger.name()));
            if (job.catchUp() == CatchUp.ALL ? prerequisite.catchUp() != CatchUp.ALL : needsEveryInterval) {
                problems.add("names " + name + ", which may skip events that " + job.name()
                        + " must run for. Give both the same catch-up");
            }
        }
        if (onOrAfterACycle.contains(job.name())) {
            cycle(job.name()).ifPresent(path -> problems.add("makes a cycle: " + String.join(" after ", path)));
        }
        return problems;
    }

    /** The names of the jobs that come after one, at any distance. */
    public static List<String> after(String first, List<Job> jobs) {
        Set<String> reached = new LinkedHashSet<>(List.of(first));
        for (Job job : inOrder(jobs)) {
            if (job.after().stream().anyMatch(reached::contains)) {
                reached.add(job.name());
            }
        }
        return jobs.stream()
                .map(Job::name)
                .filter(name -> reached.contains(name) && !name.equals(first))
                .toList();
    }

    /** Each job after its prerequisites. Those on a cycle, or after one, are left out. */
    private static List<Job> inOrder(Collection<Job> jobs) {
        Set<String> known = jobs.stream().map(Job::name).collect(toSet());
        Map<String, List<Job>> followers = new HashMap<>();
        Map<String, Integer> unplaced = new HashMap<>();
        for (Job job : jobs) {
            job.after().stream().filter(known::contains).forEach(name -> {
                followers.computeIfAbsent(name, first -> new ArrayList<>()).add(job);
                unplaced.merge(job.name(), 1, Integer::sum);
            });
        }
        List<Job> placed =
                jobs.stream().filter(job -> !unplaced.containsKey(job.name())).collect(toCollection(ArrayList::new));
        for (int i = 0; i < placed.size(); i++) {
            for (Job follower : followers.getOrDefault(placed.get(i).name(), List.of())) {
                if (unplaced.merge(follower.name(), -1, Integer::sum) == 0) {
                    placed.add(follower);
                }
            }
        }
        return placed;
    }

    /** The shortest way from a job back to itself. */
    private Optional<List<String>> cycle(String start) {
        Map<String, String> cameFrom = new HashMap<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(start)); !open.isEmpty() && !cameFrom.containsKey(start); ) {
            Job job = jobs.get(open.remove());
            for (String next : job == null ? List.<String>of() : job.after()) {
                if (cameFrom.putIfAbsent(next, requireNonNull(job).name()) == null) {
                    open.add(next);
                }
            }
        }
        if (!cameFrom.containsKey(start)) {
            return Optional.empty();
        }
        Deque<String> path = new ArrayDeque<>(List.of(start));
        do {
            path.addFirst(requireNonNull(cameFrom.get(path.getFirst())));
        } while (!path.getFirst().equals(start));
        return Optional.of(List.copyOf(path));
    }
}
