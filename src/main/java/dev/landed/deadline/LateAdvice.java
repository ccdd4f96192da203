package dev.landed.deadline;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.base.time.WallClock;
import dev.landed.event.CatchUp;
import dev.landed.event.Events;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.job.JobIntervals;
import dev.landed.job.JobSnapshot;
import dev.landed.job.Run;
import dev.landed.job.RunState;
import dev.landed.job.Runs;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a missed deadline into words. */
public final class LateAdvice {
    private LateAdvice() {}

    public static String message(JobSnapshot snapshot, Problem late) {
        ZoneId zone = snapshot.zoneOf(late.name());
        Instant tick = requireNonNull(late.key().cutoff());
        String day = snapshot.trigger(Subject.triggerOf(late.name()))
                .map(trigger -> trigger.time().cutoff())
                .map(cutoff -> cutoff.endedBy(tick))
                .filter(interval -> interval.end().equals(tick))
                .map(interval -> interval.inWords(zone))
                .filter(words -> !words.contains(" "))
                .map(date -> " (" + date + ")")
                .orElse("");
        return (late.job() == null
                        ? late.name() + day + " is late"
                        : "Job " + late.job() + " is late for " + late.name() + day)
                + ": the cutoff of "
                + WallClock.format(tick, zone) + " had no "
                + (late.job() == null ? "event" : "succeeded run") + " by " + WallClock.format(late.since(), zone)
                + " (" + snapshot.ago(late.since()) + ").";
    }

    /** How far the work for that tick has come, and what would move it on. Empty if the tick has had no event. */
    public static Optional<Advice> ofJob(JobSnapshot snapshot, Problem late, String job) {
        Instant tick = requireNonNull(late.key().cutoff());
        if (snapshot.config()
                .job(job)
                .filter(known -> known.catchUp() != CatchUp.LATEST)
                .isPresent()) {
            Optional<String> event = new JobIntervals(snapshot.tx())
                    .between(late.name(), tick.minusMillis(1), tick).stream()
                            .filter(entry -> entry.job().equals(job))
                            .flatMap(entry -> Stream.ofNullable(entry.event()))
                            .findFirst();
            if (event.isPresent()) {
                return event.map(id -> progress(snapshot, job, id));
            }
        }
        return new Events(snapshot.tx())
                .newestForTick(late.name(), tick)
                .map(stored -> progress(snapshot, job, stored.event().id()));
    }

    /** A job with no run is explained by the first of the jobs before it that has not succeeded. */
    private static Advice progress(JobSnapshot snapshot, String name, String event) {
        Job job = snapshot.config().job(name).orElse(null);
        if (job == null) {
            return new Advice(name + " is frozen, or no longer configured.", "For its runs: landed runs --job " + name);
        }
        Optional<Run> run = new Runs(snapshot.tx()).find(name, event);
        if (run.isPresent()) {
            return ofRun(snapshot, job, run.get());
        }
        for (String earlier : job.after()) {
            if (new Runs(snapshot.tx())
                    .find(earlier, event)
                    .filter(one -> one.state() == RunState.SUCCEEDED)
                    .isEmpty()) {
                Advice advice = progress(snapshot, earlier, event);
                return new Advice(name + " comes after " + earlier + ". " + advice.message(), advice.nextStep());
            }
        }
        return new Advice(
                "The event was made, but " + name + " has no run for it.", "To give it one: landed rerun " + event);
    }

    private static Advice ofRun(JobSnapshot snapshot, Job job, Run run) {
        String its = "The run of " + job.name();
        String details = "For the details: landed runs --job " + job.name();
        return switch (run.state()) {
            case WAITING ->
                new Advice(
                        its + " is waiting to start.",
                        "To see what it waits for: landed why " + run.event().subject());
            case STARTING, RUNNING -> {
                String link = run.attempt().remarks().url();
                yield new Advice(
                        its + " began " + snapshot.ago(run.attempt().startedAt()) + ", and has not ended.",
                        link.isEmpty() ? details : "Follow it at " + link);
            }
            case FAILED -> new Advice(its + " failed.", JobAdvice.afterFailure(snapshot, job, run, false));
            case LOST -> new Advice(its + " was lost.", JobAdvice.afterFailure(snapshot, job, run, true));
            case CANCELLED -> new Advice(its + " was cancelled.", "To run it after all: " + JobAdvice.again(job, run));
            case SUCCEEDED, SUPERSEDED -> new Advice(its + " has ended as " + Words.of(run.state()) + ".", details);
        };
    }
}
