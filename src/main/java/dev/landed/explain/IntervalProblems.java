package dev.landed.explain;

import dev.landed.job.JobIntervals;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.trigger.Interval;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which of a subject's open problems are about which of its intervals. */
final class IntervalProblems {
    private final NavigableMap<Instant, List<Problem>> byCutoff = new TreeMap<>();
    private final List<Problem> ofNoOneInterval = new ArrayList<>();

    IntervalProblems(StoreSnapshot snapshot, String subject) {
        for (Problem problem : snapshot.problems()) {
            if (problem.kind().about() == ProblemKind.About.SUBJECT
                    && problem.name().equals(subject)) {
                Instant cutoff = problem.key().cutoff();
                (cutoff == null ? ofNoOneInterval : byCutoff.computeIfAbsent(cutoff, first -> new ArrayList<>()))
                        .add(problem);
            }
        }
    }

    /** Those that name one of its ticks. */
    Stream<Problem> of(Interval interval) {
        return byCutoff.subMap(interval.start(), false, interval.end(), true).values().stream()
                .flatMap(List::stream);
    }

    /** Those of one job's part in it. A trigger that is late for it holds up every job. */
    Stream<Problem> of(Interval interval, String job, JobIntervals.State state) {
        return Stream.concat(
                of(interval).filter(problem -> problem.job() == null ? !state.settled() : job.equals(problem.job())),
                ofNoOneInterval.stream()
                        .filter(problem -> job.equals(problem.job())
                                && (problem.kind() == ProblemKind.JOB_FAILED
                                        ? state == JobIntervals.State.FAILED
                                        : state == JobIntervals.State.OWED)));
    }
}
