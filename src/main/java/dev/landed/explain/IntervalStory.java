package dev.landed.explain;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.Refusal;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.event.Events;
import dev.landed.job.Run;
import dev.landed.job.RunReport;
import dev.landed.job.Runs;
import dev.landed.problem.Problem;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Interval;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is known of one interval of a subject.
 *
 * @param page has that interval alone
 * @param problems those that are open and about it
 * @param missed its missed deadlines, open or ended
 * @param runs those that are still kept, of the jobs that follow the subject now, newest first
 * @param events its newest event, if that is still kept
 */
public record IntervalStory(
        IntervalPage page,
        Knowledge knowledge,
        List<ProblemReport> problems,
        List<MissedDeadline> missed,
        List<RunReport> runs,
        List<EventReport> events) {
    public IntervalPage.Row row() {
        return page.intervals().get(0);
    }

    static IntervalStory of(StoreSnapshot snapshot, Subject subject, String start) {
        IntervalRange range = new IntervalRange(start, start);
        IntervalPage page = IntervalPage.startingFrom(
                snapshot,
                subject,
                null,
                range.first(IntervalPage.cutoffOf(subject).zone()),
                range);
        if (page.intervals().size() != 1) {
            throw new Refusal(
                    Refusal.Kind.UNKNOWN,
                    page.intervals().isEmpty()
                            ? "No interval of " + subject.name() + " that has ended starts at " + start + "."
                            : "Several intervals of " + subject.name() + " start on " + start + ". Give a time.");
        }
        IntervalPage.Row row = page.intervals().get(0);
        Interval interval = new Interval(row.start(), row.end());
        IntervalProblems problems = new IntervalProblems(snapshot, subject.name());
        Set<Problem> about = Stream.concat(
                        problems.of(interval),
                        row.jobs().entrySet().stream()
                                .flatMap(work -> problems.of(
                                        interval, work.getKey(), work.getValue().state())))
                .collect(toSet());
        return new IntervalStory(
                page,
                snapshot.reads().knowledgeOfTables(TableStatus.of(snapshot, subject.inputs(), Cursor.NONE)),
                ProblemReport.of(
                        snapshot,
                        snapshot.problems().stream().filter(about::contains).toList()),
                new MissedDeadlines(snapshot.tx()).between(subject.name(), row.start(), row.end()),
                RunReport.of(
                        snapshot,
                        page.jobs().stream()
                                .flatMap(job ->
                                        new Runs(snapshot.tx()).endingAt(job, subject.name(), row.end()).stream())
                                .sorted(Comparator.comparingLong(Run::position).reversed())
                                .toList()),
                EventReport.of(
                        snapshot,
                        Stream.ofNullable(row.event())
                                .flatMap(id -> new Events(snapshot.tx()).withId(id).stream())
                                .toList()));
    }
}
