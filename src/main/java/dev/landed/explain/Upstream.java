package dev.landed.explain;

import static java.util.stream.Collectors.toMap;

import dev.landed.config.Config;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.trigger.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What keeps a job from getting its runs: the jobs that it comes after, and the worst subject that is held.
 *
 * @param subject that subject
 */
record Upstream(Severity severity, Optional<Subject> subject, List<Problem> problems, List<Advice> notes) {
    private static final Upstream NONE = new Upstream(Severity.OK, Optional.empty(), List.of(), List.of());

    /** Nothing is upstream of a topic that is not a job. */
    static Upstream of(StoreSnapshot snapshot, WhyTopic topic) {
        return topic.kind() != Explanation.Kind.JOB
                ? NONE
                : ofSubjects(snapshot, topic.readers())
                        .and(ofPrerequisites(snapshot, snapshot.config().requireJob(topic.name())));
    }

    /** The first of these subjects whose own hold, or whose table, needs a person. */
    static Upstream ofSubjects(StoreSnapshot snapshot, SubjectPage worstFirst) {
        return worstFirst.subjects().stream()
                .filter(row -> row.severity() != Severity.OK)
                .map(row -> ofSubject(snapshot, row))
                .filter(found -> !found.notes.isEmpty())
                .findFirst()
                .orElse(NONE);
    }

    private static Upstream ofSubject(StoreSnapshot snapshot, SubjectPage.Row row) {
        Optional<Subject> subject = snapshot.subject(row.name());
        List<Problem> problems = Stream.concat(
                        snapshot.flags().tableProblems(row.name()),
                        snapshot.teamProblem(row.name()).filter(any -> subject.isEmpty()).stream())
                .toList();
        List<Advice> notes = Stream.concat(
                        subject.map(known -> WhySubject.advice(snapshot, known)).filter(Advice::needsAction).stream(),
                        problems.stream().map(new ProblemAdvice(snapshot)::of))
                .toList();
        return new Upstream(problems.isEmpty() ? row.state().severity() : Severity.PROBLEM, subject, problems, notes);
    }

    private static Upstream ofPrerequisites(StoreSnapshot snapshot, Job job) {
        Set<String> earlier = prerequisites(snapshot.config(), job);
        List<Problem> problems = snapshot.problems().stream()
                .filter(problem -> (problem.kind() == ProblemKind.JOB_FAILED || problem.kind() == ProblemKind.JOB_STUCK)
                        && earlier.contains(problem.key().job())
                        && job.follows(Subject.triggerOf(problem.name())))
                .toList();
        List<Advice> notes = new ArrayList<>();
        problems.stream()
                .findFirst()
                .ifPresent(first -> notes.add(after(job, first.key().job(), new ProblemAdvice(snapshot).of(first))));
        earlier.forEach(name -> snapshot.pause(Pauses.Kind.JOB, name)
                .ifPresent(pause -> notes.add(after(job, name, JobAdvice.paused(snapshot, name, pause)))));
        Severity unlessFailing = notes.isEmpty() ? Severity.OK : Severity.HELD;
        return new Upstream(problems.isEmpty() ? unlessFailing : Severity.PROBLEM, Optional.empty(), problems, notes);
    }

    /** At any distance. */
    private static Set<String> prerequisites(Config config, Job job) {
        Map<String, Job> jobs = config.jobs().stream().collect(toMap(Job::name, one -> one));
        Set<String> found = new LinkedHashSet<>();
        Deque<String> next = new ArrayDeque<>(job.after());
        while (!next.isEmpty()) {
            String name = next.remove();
            if (found.add(name)) {
                Optional.ofNullable(jobs.get(name)).ifPresent(one -> next.addAll(one.after()));
            }
        }
        return found;
    }

    private static Advice after(Job job, String earlier, Advice advice) {
        return new Advice(advice.message() + " Job " + job.name() + " comes after " + earlier + ".", advice.nextStep());
    }

    private Upstream and(Upstream other) {
        return new Upstream(
                severity.orWorse(other.severity),
                subject,
                Stream.concat(problems.stream(), other.problems.stream()).toList(),
                Stream.concat(notes.stream(), other.notes.stream()).toList());
    }
}
