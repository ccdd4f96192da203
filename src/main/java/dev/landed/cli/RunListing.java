package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.JobStatus;
import dev.landed.explain.Status;
import dev.landed.job.JobOutcomes;
import dev.landed.job.JobReport;
import dev.landed.job.RunReport;
import dev.landed.problem.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Jobs and their runs, as the commands print them. */
final class RunListing {
    private RunListing() {}

    static void jobs(Status status, Screen screen) {
        screen.table(
                List.of("JOB", "KIND", "ACTIVE", "WAITING", "LAST OUTCOME", "STATE"),
                status.jobs().stream().map(job -> row(job, status.at())).toList());
        status.jobs().stream()
                .filter(job -> job.severity() == Severity.PROBLEM)
                .forEach(job -> screen.line("For what to do about " + job.name() + ": landed why job:" + job.name()));
    }

    /** Whether each job ran for the newest event, and how it last ended. */
    static void jobs(Explanation why, Screen screen) {
        for (JobReport job : why.jobs()) {
            screen.paragraph(
                    "Job " + job.job() + (job.subject().equals(why.name()) ? "" : ", for " + job.subject()) + ":");
            if (job.awaited() != null) {
                screen.line("  " + job.awaited().event() + ": no run yet. "
                        + job.awaited().summary());
            } else if (job.runs().isEmpty()) {
                screen.line("  It has had no run, or none is still kept.");
            }
            job.runs()
                    .forEach(run -> run(
                            run.event() + (job.isEarlier(run) ? " (an earlier event)" : ""), run, why.at(), screen));
        }
    }

    /** Where each of an event's runs stands. */
    static void runs(EventReport event, Instant now, Screen screen) {
        event.runs().forEach(run -> run("job " + run.job(), run, now, screen));
    }

    /** One run with its link, and under it the attempts that came before. */
    static void run(String label, RunReport run, Instant now, Screen screen) {
        screen.line("  " + Listings.mark(run.severity()) + label
                + (run.particulars().isEmpty() ? "" : " (" + run.particulars() + ")")
                + ": " + Words.of(run.state())
                + (run.state().ended()
                        ? " " + Listings.ago(run.since(), now)
                        : " for "
                                + Durations.format(
                                        Duration.between(run.since(), now).truncatedTo(ChronoUnit.SECONDS)))
                + (run.attempt() > 1 ? ", attempt " + run.attempt() : "")
                + (run.worker() == null ? "" : ", on " + run.worker())
                + (run.remoteState() == null ? "" : " (" + run.remoteState() + ")") + "."
                + spaced(run.message()));
        if (run.url() != null) {
            screen.line("      " + run.url());
        }
        run.earlierAttempts()
                .forEach(attempt -> screen.line("      Attempt " + attempt.attempt() + ": " + Words.of(attempt.state())
                        + "." + spaced(attempt.message()) + spaced(attempt.url())));
    }

    private static List<String> row(JobStatus job, Instant now) {
        JobOutcomes.Ending last = job.lastOutcome();
        return List.of(
                Listings.mark(job.severity()) + job.name(),
                job.kind(),
                Integer.toString(job.active()),
                Integer.toString(job.waiting()),
                last == null ? "-" : Words.of(last.state()) + " " + Listings.ago(last.at(), now),
                job.condition()
                        + (job.failedSubjects() > 1 ? ", " + job.failedSubjects() + " subjects have failed" : "")
                        + (job.pause() == null ? "" : ", " + Listings.paused(job.pause(), now)));
    }

    private static String spaced(@Nullable String text) {
        return text == null ? "" : " " + text;
    }
}
