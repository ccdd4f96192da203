package dev.landed.explain;

import dev.landed.base.text.Words;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.job.JobHealth;
import dev.landed.job.JobOutcomes;
import dev.landed.job.Run;
import dev.landed.job.RunSearch;
import dev.landed.job.Runs;
import dev.landed.problem.Advice;
import dev.landed.store.Pauses;
import dev.landed.trigger.Trigger;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Jobs that have failed, are held up or are paused. */
final class JobFlags implements FlagSource {
    private final StoreSnapshot snapshot;
    private final List<JobHealth.HoldUp> holdUps;
    private final List<JobOutcomes.Failure> failures;
    private final Map<String, Set<Flag>> bySubject = new HashMap<>();

    JobFlags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        holdUps = snapshot.jobHealth().holdUps();
        failures = snapshot.jobHealth().failures();
        holdUps.forEach(holdUp -> add(holdUp.subject(), Flag.JOB_STUCK));
        failures.forEach(failure -> add(failure.subject(), Flag.JOB_FAILED));
    }

    @Override
    public List<Flag> ofTrigger(Trigger trigger) {
        return snapshot.config().jobs().stream().anyMatch(job -> pause(job).isPresent() && job.follows(trigger.name()))
                ? List.of(Flag.JOB_PAUSED)
                : List.of();
    }

    @Override
    public List<Flag> ofSubject(String subject) {
        return List.copyOf(bySubject.getOrDefault(subject, Set.of()));
    }

    @Override
    public List<String> notes(WhyTopic topic) {
        return advice(topic).map(one -> one.message() + " " + one.nextStep()).toList();
    }

    @Override
    public Optional<String> nextStep(WhyTopic topic) {
        return advice(topic).findFirst().map(Advice::nextStep);
    }

    /** The most urgent first. Of a job's many subjects, the one that has been in trouble longest stands for all. */
    private Stream<Advice> advice(WhyTopic topic) {
        List<Job> jobs = topic.jobs(snapshot.config());
        return Stream.<Function<Job, Optional<Advice>>>of(
                        job -> heldUp(topic, job),
                        job -> failed(topic, job).or(() -> setback(topic, job)),
                        job -> pause(job).map(pause -> JobAdvice.paused(snapshot, job.name(), pause)))
                .flatMap(kind -> jobs.stream().flatMap(job -> kind.apply(job).stream()));
    }

    private Optional<Advice> heldUp(WhyTopic topic, Job job) {
        List<JobHealth.HoldUp> all = holdUps.stream()
                .filter(holdUp -> holdUp.job().equals(job.name()) && covers(topic, holdUp.subject()))
                .toList();
        return all.stream()
                .min(Comparator.comparing(JobHealth.HoldUp::since))
                .map(oldest -> andOthers(JobAdvice.heldUp(snapshot, oldest), all.size() - 1));
    }

    private Optional<Advice> failed(WhyTopic topic, Job job) {
        List<JobOutcomes.Failure> all = failures.stream()
                .filter(failure -> failure.job().equals(job.name()) && covers(topic, failure.subject()))
                .toList();
        return all.stream().findFirst().map(oldest -> andOthers(JobAdvice.failed(snapshot, oldest), all.size() - 1));
    }

    private Optional<Advice> setback(WhyTopic topic, Job job) {
        Runs runs = new Runs(snapshot.tx());
        Optional<Run> newest = topic.kind() == Explanation.Kind.SUBJECT
                ? runs.newest(job.name(), topic.name())
                : runs.search(new RunSearch(job.name(), null, null, null, null), 1).stream()
                        .filter(run -> covers(topic, run.event().subject()))
                        .findFirst();
        return newest.flatMap(run -> JobAdvice.setback(snapshot, job, run));
    }

    private static boolean covers(WhyTopic topic, String subject) {
        return topic.kind() == Explanation.Kind.JOB || topic.covers(subject);
    }

    private static Advice andOthers(Advice advice, int others) {
        return others == 0
                ? advice
                : new Advice(
                        advice.message() + " The same goes for " + Words.count(others, "more subject") + ".",
                        advice.nextStep());
    }

    private Optional<Pauses.Pause> pause(Job job) {
        return snapshot.pause(Pauses.Kind.JOB, job.name());
    }

    private void add(String subject, Flag flag) {
        bySubject.computeIfAbsent(subject, name -> EnumSet.noneOf(Flag.class)).add(flag);
    }
}
