package dev.landed.job;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.metrics.Sample;
import dev.landed.base.text.Words;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Each job's runs, and whether it is well. The label is {@code job_name}, since {@code job} is Prometheus's own. */
public final class JobGauges {
    private static final String LABEL = "job_name";

    private JobGauges() {}

    private record Count(String job, RunState state, long runs) {}

    public static void report(JobSnapshot snapshot, Sample sample) {
        List<Job> jobs = snapshot.config().jobs();
        sample.inUse(LABEL, jobs.stream().map(Job::name).toList());
        Tx tx = snapshot.tx();
        JobHealth health = snapshot.jobHealth();
        Map<String, Runs.Line> lines = jobs.stream().collect(toMap(Job::name, job -> new Runs(tx).line(job.name())));
        Map<String, Long> failures = new Problems(tx)
                .open(ProblemKind.JOB_FAILED).stream()
                        .map(problem -> List.of(problem.key().job(), problem.name()))
                        .distinct()
                        .collect(groupingBy(pair -> pair.get(0), counting()));
        Set<String> paused = tx.pauses().of(Pauses.Kind.JOB).keySet();
        Function<Job, Tags> tags = job -> Tags.of(LABEL, job.name());
        sample.set(
                "landed.runs",
                "Runs that have not ended",
                counts(tx, lines),
                count -> Tags.of(LABEL, count.job(), "state", Words.of(count.state())),
                Count::runs);
        sample.set(
                "landed.runs.waiting.age.seconds",
                "How long the oldest waiting run has waited",
                lines.entrySet(),
                line -> Tags.of(LABEL, line.getKey()),
                line -> sample.age(line.getValue().oldest()));
        sample.set(
                "landed.job.up",
                "Whether a job's runs can go on: its orchestrator answers, or a worker claims them",
                jobs,
                tags,
                job -> health.fault(job.name()).isPresent()
                                || health.unclaimedSince(job).isPresent()
                        ? 0
                        : 1);
        sample.set(
                "landed.job.paused", "Whether a job is paused", jobs, tags, job -> paused.contains(job.name()) ? 1 : 0);
        sample.set(
                "landed.job.failed.subjects",
                "Subjects for which a job has failed, with no later success",
                jobs,
                tags,
                job -> failures.getOrDefault(job.name(), 0L));
        sample.set(
                "landed.job.last.success.timestamp.seconds",
                "When a run of a job last succeeded, or 0",
                jobs,
                tags,
                job -> lastSuccess(tx, job));
    }

    private static List<Count> counts(Tx tx, Map<String, Runs.Line> lines) {
        Map<String, List<Run>> active = new Runs(tx).active().stream().collect(groupingBy(Run::job));
        List<Count> counts = new ArrayList<>();
        lines.forEach((job, line) -> {
            counts.add(new Count(job, RunState.WAITING, line.waiting()));
            for (RunState state : List.of(RunState.STARTING, RunState.RUNNING)) {
                counts.add(new Count(
                        job,
                        state,
                        active.getOrDefault(job, List.of()).stream()
                                .filter(run -> run.state() == state)
                                .count()));
            }
        });
        return counts;
    }

    private static long lastSuccess(Tx tx, Job job) {
        return new JobOutcomes(tx)
                .lastEndings(job.name()).stream()
                        .filter(ending -> ending.state() == RunState.SUCCEEDED)
                        .mapToLong(ending -> ending.at().getEpochSecond())
                        .findFirst()
                        .orElse(0);
    }
}
