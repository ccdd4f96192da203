package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.snowflake.TableState;
import dev.landed.store.Pauses;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts what is wrong with a job into words. */
public final class JobAdvice {
    /** Snowflake's default. Landed does not know what a table has been given. */
    private static final Duration USUAL_TIME_TRAVEL = Duration.ofDays(1);

    private JobAdvice() {}

    public static Advice failed(JobSnapshot snapshot, Job job, Problem failure) {
        Run run = new Runs(snapshot.tx()).find(job.name(), failure.detail()).orElse(null);
        RunAttempt attempt = run == null
                ? null
                : run.attempts().stream()
                        .filter(one -> one.state() == RunState.FAILED || one.state() == RunState.LOST)
                        .reduce((earlier, later) -> later)
                        .orElse(null);
        if (run == null || attempt == null) {
            return new Advice(
                    "Job " + job.name() + " failed for " + failure.name() + " " + snapshot.ago(failure.since())
                            + ", and no later run has succeeded.",
                    "To see its runs since: landed runs --job " + job.name());
        }
        boolean lost = attempt.state() == RunState.LOST;
        String said = attempt.remarks().message();
        return new Advice(
                "Job " + job.name() + (lost ? " was lost" : " failed") + " for "
                        + about(snapshot, failure.name(), run.event().interval()) + " "
                        + snapshot.ago(requireNonNullElse(attempt.endedAt(), failure.since()))
                        + (attempt.number() > 1 ? ", at attempt " + attempt.number() : "") + "."
                        + (said.isEmpty() ? "" : " " + (lost ? "" : "Its last message: ") + Phrases.sentence(said)),
                afterFailure(snapshot, job, run, lost));
    }

    public static Advice stuck(JobSnapshot snapshot, Job job, Problem stuck) {
        String name = job.name();
        String began = snapshot.ago(stuck.since());
        return switch (Words.parse(JobHealth.Stuck.class, stuck.reason())) {
            case UNCLAIMED ->
                job.kind() instanceof JobKind.External
                        ? new Advice(
                                "Nothing has reported starting the run of " + name + " for " + stuck.name()
                                        + ", which was ready " + began + ".",
                                "Check that whatever starts this job receives the events, and reports to Landed. To see their deliveries: landed events "
                                        + Advice.word(stuck.name()))
                        : new Advice(
                                "No worker has claimed the run of " + name + " for " + stuck.name()
                                        + ", which was ready " + began + ".",
                                "Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job "
                                        + name + " -- COMMAND");
            case SILENT ->
                new Advice(
                        "The worker that runs " + name + " for " + stuck.name() + " has been silent since "
                                + Phrases.time(stuck.since())
                                + ". It may still be running, so it keeps its slot until it reports or its timeout of "
                                + Durations.format(job.timeout()) + " passes.",
                        "If the worker is gone, free the slot and then retry the run: landed cancel " + name
                                + " --event " + stuck.detail());
            case FAULT ->
                new Advice(
                        "Job " + name + " is held up for " + stuck.name() + ". This began " + began + ". "
                                + Phrases.sentence(stuck.detail()),
                        "Fix what holds up " + name
                                + ". Landed keeps trying, and loses no run. To test its login, and that what it starts exists: landed doctor");
            case CANCELLED -> {
                Interval interval = new Intervals(snapshot.tx())
                        .endingAt(stuck.name(), requireNonNull(stuck.key().cutoff()))
                        .map(Intervals.Entry::interval)
                        .orElse(null);
                yield new Advice(
                        "The run of " + name + " for " + about(snapshot, stuck.name(), interval) + " was cancelled "
                                + began + ", so that interval is still owed.",
                        "Give it up with landed dismiss, or run it after all: "
                                + (interval == null
                                        ? "landed retry " + name + " --event " + stuck.detail()
                                        : backfill(snapshot, job, stuck.name(), interval)));
            }
            case PREREQUISITE_CANCELLED -> {
                String[] run = stuck.detail().split(" ", 2);
                yield new Advice(
                        "Job " + name + " comes after " + run[0] + ", whose run for " + stuck.name() + " was cancelled "
                                + began + ".",
                        "Give it up with landed dismiss, or run it after all: landed retry " + run[0] + " --event "
                                + run[1]);
            }
        };
    }

    public static Advice paused(JobSnapshot snapshot, String job, Pauses.Pause pause) {
        return new Advice(
                "Job " + job + " was paused by " + pause.actor() + " " + snapshot.ago(pause.since())
                        + pause.terms(snapshot.now()) + ", so no attempt of it starts.",
                "To release it: landed resume job " + job);
    }

    /** For a subject's newest run, if it has had a setback that is not yet a failure of its job. */
    public static Optional<Advice> setback(JobSnapshot snapshot, Job job, Run run) {
        if (run.state() == RunState.CANCELLED && !job.takesAlone(run.event())) {
            return Optional.of(new Advice(
                    "The newest run of " + job.name() + " was cancelled.", "To run it after all: " + again(job, run)));
        }
        if (run.state() != RunState.WAITING || run.attempts().isEmpty() || run.hasOwnQueue()) {
            return Optional.empty();
        }
        String said = run.attempt().remarks().message();
        return Optional.of(new Advice(
                "Attempt " + run.attempts().size() + " of " + job.name() + " failed."
                        + (said.isEmpty() ? "" : " Its last message: " + Phrases.sentence(said)),
                "Landed tries again "
                        + (run.notBefore().isAfter(snapshot.now()) ? snapshot.ago(run.notBefore()) : "now")
                        + ". Look at that attempt's log meanwhile."));
    }

    public static String afterFailure(JobSnapshot snapshot, Job job, Run run, boolean lost) {
        if (!run.state().ended()) {
            return "Watch its retry, which is " + Words.of(run.state()) + ": landed runs --job " + job.name();
        }
        Interval interval = job.takesAlone(run.event()) ? run.event().interval() : null;
        Run newest = (interval == null
                        ? new Runs(snapshot.tx()).newest(job.name(), run.event().subject())
                        : new Runs(snapshot.tx())
                                .ofInterval(job.name(), run.event()).stream().reduce((earlier, later) -> later))
                .orElse(run);
        if (!newest.state().ended() && newest.event().newerThan(run.event())) {
            return "Look for the cause in its log. A newer run is " + Words.of(newest.state())
                    + ", and its success will clear this.";
        }
        String first = lost ? "Make sure that it is no longer running" : "Fix the cause";
        String fire = interval == null
                ? Advice.fire(run.event().subject())
                : backfill(snapshot, job, run.event().subject(), interval);
        LandedData data = new Events(snapshot.tx())
                .at(List.of(run.event().position())).stream()
                        .map(stored -> stored.event().landedData())
                        .findFirst()
                        .orElse(null);
        if (data == null || data.asOf() == null) {
            return first + ", then: " + again(job, run);
        }
        if (data.asOf().plus(USUAL_TIME_TRAVEL).isBefore(snapshot.now())) {
            return first + ". Its snapshot is over a day old, and may have expired, so run it on the present rows: "
                    + fire;
        }
        return hasRefreshedSince(snapshot, data)
                ? first
                        + ". A retry would read the same rows, and the table has refreshed since, so run it on the present ones: "
                        + fire
                : first + ", then: " + again(job, run);
    }

    private static boolean hasRefreshedSince(JobSnapshot snapshot, LandedData data) {
        return new StoredTables(snapshot.tx())
                .of(data.versions().keySet()).stream()
                        .anyMatch(table -> table.reading() instanceof TableState.Filled now
                                && now.version().signal()
                                        == requireNonNull(data.versions().get(table.table()))
                                                .signal()
                                && !now.version().equals(data.versions().get(table.table())));
    }

    /** Landed cannot start an external job, but a rerun reaches whatever does. */
    public static String again(Job job, Run run) {
        return job.kind() instanceof JobKind.External
                ? "landed rerun " + run.event().id()
                : "landed retry " + job.name() + " --event " + run.event().id();
    }

    public static String backfill(JobSnapshot snapshot, Job job, String subject, Interval interval) {
        // Whatever starts an external job hears of it as a subscriber.
        return "landed backfill " + Advice.word(subject) + " " + interval.asOptions(snapshot.zoneOf(subject))
                + (job.kind() instanceof JobKind.External ? "" : " --to " + job.name());
    }

    private static String about(JobSnapshot snapshot, String subject, @Nullable Interval interval) {
        return subject + (interval == null ? "" : " (" + snapshot.day(subject, interval) + ")");
    }
}
