package dev.landed.job;

import dev.landed.base.text.Phrases;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one job stands with one subject: did it run for the newest refresh, and did it succeed?
 *
 * @param awaited null unless the newest event has no run yet, since the job comes after others
 * @param run its newest run, reruns aside, or null if it has none
 * @param lastOutcome its newest run that was cancelled or has ended after an attempt, which may be {@code run}
 * @param repeat its newest rerun, backfill or restated interval, if that came after {@code run}
 * @param failure the run of its oldest failure that is still a problem
 */
public record JobReport(
        String job,
        String kind,
        boolean paused,
        String subject,
        @Nullable AwaitedEvent awaited,
        @Nullable RunReport run,
        @Nullable RunReport lastOutcome,
        @Nullable RunReport repeat,
        @Nullable RunReport failure) {

    /** An event that gets its run once the {@code prerequisites} have succeeded. */
    public record AwaitedEvent(String event, Instant since, List<String> prerequisites) {
        public String summary() {
            return "It waits for " + Phrases.list(prerequisites) + " to succeed.";
        }
    }

    /** The runs to show, newest first. */
    public List<RunReport> runs() {
        return Stream.of(run, lastOutcome, repeat, failure)
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingLong(RunReport::position).reversed())
                .toList();
    }

    /** Whether one of its {@link #runs} is for an event before the newest, and neither its day nor its reason tells so. */
    public boolean isEarlier(RunReport shown) {
        return shown.repeat() == null && shown.day() == null && (awaited != null || !shown.equals(run));
    }

    public static JobReport of(JobSnapshot snapshot, Job job, String subject) {
        Tx tx = snapshot.tx();
        Optional<Run> newest = new Runs(tx).newest(job.name(), subject);
        return new JobReport(
                job.name(),
                job.kindInAWord(),
                snapshot.pause(Pauses.Kind.JOB, job.name()).isPresent(),
                subject,
                new AwaitedRuns(tx)
                        .ofSubject(subject).stream()
                                .filter(one -> one.job().equals(job.name()))
                                .filter(one -> newest.isEmpty()
                                        || one.event().sequence()
                                                > newest.get().event().sequence())
                                .reduce((earlier, later) -> later)
                                .map(one -> new AwaitedEvent(
                                        one.event().id(), one.since(), Prerequisites.unmet(tx, job, one)))
                                .filter(one -> !one.prerequisites().isEmpty())
                                .orElse(null),
                newest.map(run -> RunReport.of(snapshot, run)).orElse(null),
                new Runs(tx)
                        .newestOutcome(job.name(), subject)
                        .map(run -> RunReport.of(snapshot, run))
                        .orElse(null),
                new Runs(tx)
                        .newestOfAnyKind(job.name(), subject)
                        .filter(run -> !run.event().live())
                        .map(run -> RunReport.of(snapshot, run))
                        .orElse(null),
                snapshot.failuresOf(job.name(), subject).stream()
                        .findFirst()
                        .flatMap(failure -> new Runs(tx).find(job.name(), failure.detail()))
                        .map(run -> RunReport.of(snapshot, run))
                        .orElse(null));
    }
}
