package dev.landed.alert;

import static java.util.Objects.requireNonNullElse;

import dev.landed.check.CheckAdvice;
import dev.landed.config.Config;
import dev.landed.deadline.LateAdvice;
import dev.landed.deadline.MissedDeadline;
import dev.landed.event.AlertData;
import dev.landed.event.HealthData;
import dev.landed.explain.ConfigurationFlags;
import dev.landed.explain.StoreSnapshot;
import dev.landed.explain.WhyCause;
import dev.landed.explain.WhySubject;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.problem.Advice;
import dev.landed.problem.AlertProblem;
import dev.landed.problem.RootCause;
import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts alerts into the words that {@code why} has for them, within the leader's own transaction. */
final class AlertAdvice {
    private final StoreSnapshot snapshot;

    /** By problem, then by job and subject. */
    private final Map<AlertProblem, Map<List<String>, Supplier<Advice>>> ofJobs = new EnumMap<>(AlertProblem.class);

    AlertAdvice(Tx tx, Config config, Instant now) {
        snapshot = new StoreSnapshot(Optional.empty(), tx, config, now);
    }

    /** For a table's or a scope's problem whose root cause is not known. */
    static String nextStep(HealthData health) {
        return switch (health.problem()) {
            case STALE, SUSPENDED -> "Look at the refresh history of " + health.table() + " in Snowflake.";
            case NOT_VISIBLE, UNREACHABLE -> "Run landed doctor beside the daemon to test its login and grants.";
        };
    }

    AlertData onLate(Subject subject, MissedDeadline missed) {
        String late = LateAdvice.message(snapshot, missed) + " ";
        String job = missed.job();
        Advice progress = (job == null || !missed.open())
                ? null
                : LateAdvice.ofJob(snapshot, missed, job).orElse(null);
        Advice advice;
        RootCause cause = null;
        if (!missed.open()) {
            advice = new Advice(late + "That has ended since.", "To see what held it: landed why " + subject.name());
        } else if (progress != null) {
            advice = new Advice(late + progress.message(), progress.nextStep());
        } else {
            Advice hold = WhySubject.advice(snapshot, subject);
            advice = new Advice(late + hold.message(), hold.nextStep());
            cause = WhyCause.ofHold(snapshot, subject).orElse(null);
        }
        return alert(subject, AlertProblem.LATE, job, missed.tick(), missed.dueAt(), advice, cause);
    }

    /** For any problem but {@code late}. Empty if a job's trouble has ended since it was found. */
    public Optional<AlertData> on(Subject subject, AlertProblem problem, @Nullable String job, Instant since) {
        Optional<Advice> advice = job == null
                ? Optional.of(
                        problem == AlertProblem.CHECK_FAILED
                                ? new CheckAdvice(snapshot, subject).onFailure()
                                : WhySubject.advice(snapshot, subject))
                : Optional.ofNullable(
                                ofJobs.computeIfAbsent(problem, this::jobAdvice).get(List.of(job, subject.name())))
                        .map(Supplier::get);
        RootCause cause =
                problem.hasRootCause() ? WhyCause.ofHold(snapshot, subject).orElse(null) : null;
        return advice.map(words -> alert(subject, problem, job, null, since, words, cause));
    }

    /** For a subject of a team whose files are broken, and whose trigger may therefore be unknown. */
    Optional<AlertData> onTeam(String subject) {
        String trigger = Subject.triggerOf(subject);
        return snapshot.teamFault(trigger)
                .map(fault -> new AlertData(
                        trigger,
                        subject,
                        AlertProblem.HELD,
                        null,
                        null,
                        requireNonNullElse(fault.since(), snapshot.now()),
                        new TreeMap<>(
                                snapshot.trigger(trigger).map(Trigger::labels).orElse(Map.of())),
                        List.of(),
                        ConfigurationFlags.brokenTeam(fault),
                        "Fix the files, and Landed reloads them by itself. To test one: landed check --team FILE",
                        null,
                        snapshot.config().http().linkTo(subject)));
    }

    private Map<List<String>, Supplier<Advice>> jobAdvice(AlertProblem problem) {
        Map<List<String>, Supplier<Advice>> advice = new HashMap<>();
        if (problem == AlertProblem.JOB_FAILED) {
            snapshot.jobHealth()
                    .failures()
                    .forEach(one ->
                            advice.put(List.of(one.job(), one.subject()), () -> JobAdvice.failed(snapshot, one)));
        } else {
            snapshot.jobHealth()
                    .holdUps()
                    .forEach(one ->
                            advice.put(List.of(one.job(), one.subject()), () -> JobAdvice.heldUp(snapshot, one)));
        }
        return advice;
    }

    private AlertData alert(
            Subject subject,
            AlertProblem problem,
            @Nullable String job,
            @Nullable Instant tick,
            Instant since,
            Advice advice,
            @Nullable RootCause cause) {
        Trigger trigger = subject.trigger();
        return new AlertData(
                trigger.name(),
                subject.name(),
                problem,
                job,
                tick,
                since,
                new TreeMap<>(trigger.labels()),
                heldUp(trigger, job),
                advice.message(),
                cause == null ? advice.nextStep() : cause.nextStep(),
                cause,
                snapshot.config().http().linkTo(subject.name()));
    }

    /** All of the trigger's jobs, or those that come after one, at any distance. */
    private List<String> heldUp(Trigger trigger, @Nullable String job) {
        return snapshot.config().jobsOf(trigger.name()).stream()
                .filter(other -> job == null || comesAfter(other, job))
                .map(Job::name)
                .toList();
    }

    private boolean comesAfter(Job job, String earlier) {
        return job.after().contains(earlier)
                || job.after().stream()
                        .flatMap(name -> snapshot.config().job(name).stream())
                        .anyMatch(before -> comesAfter(before, earlier));
    }
}
