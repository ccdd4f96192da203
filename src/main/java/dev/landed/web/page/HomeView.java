package dev.landed.web.page;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.explain.Condition;
import dev.landed.explain.JobStatus;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.problem.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The overview: a verdict, the problems, and one page of subjects. */
record HomeView(Status status, Filter filter, SubjectPage subjects) {
    private static final int PROBLEMS_SHOWN = 6;

    public String verdict() {
        if (status.severity() == Severity.OK) {
            return "Nothing is wrong";
        }
        long triggers = triggers(status.severity());
        long subscribers = status.subscribers().stream()
                .filter(one -> one.severity() == status.severity())
                .count();
        long jobs = status.jobs().stream()
                .filter(one -> one.severity() == status.severity())
                .count();
        String who = Phrases.list(Stream.of(
                        Formats.counting(triggers, "trigger"),
                        Formats.counting(jobs, "job"),
                        Formats.counting(subscribers, "subscriber"))
                .filter(count -> !count.startsWith("0"))
                .toList());
        boolean many = triggers + jobs + subscribers > 1;
        if (status.severity() == Severity.HELD) {
            return "Nothing is wrong, but " + who + (many ? " are" : " is") + " held";
        }
        return (who.isEmpty() ? "Landed" : who) + (many ? " need" : " needs") + " attention";
    }

    /** A page that lists only some subjects has none. */
    public List<ProblemReport> problems() {
        return filter.narrows()
                ? List.of()
                : status.problems().stream().limit(PROBLEMS_SHOWN).toList();
    }

    /** As in {@code 2 more problems}, or empty. */
    public String problemsLeftOut() {
        int more = status.problems().size() - problems().size();
        return more == 0 ? "" : Words.count(more, "more problem");
    }

    public int subjectCount() {
        return status.states().values().stream().mapToInt(Integer::intValue).sum();
    }

    /** How many subjects are in each condition, of the chosen trigger or of all. Several kinds of problem also get their sum. */
    public List<Status.Count> counts() {
        List<Status.Count> counts = status.triggers().stream()
                .filter(trigger -> trigger.name().equals(filter.trigger()))
                .map(Status.TriggerStatus::conditions)
                .findFirst()
                .orElse(status.conditions());
        List<Status.Count> problems = counts.stream()
                .filter(count -> count.condition().severity() == Severity.PROBLEM)
                .toList();
        Status.Count sum = new Status.Count(
                new Condition(Words.of(Severity.PROBLEM), Severity.PROBLEM),
                problems.stream().mapToInt(Status.Count::subjects).sum());
        return problems.size() > 1
                ? Stream.concat(Stream.of(sum), counts.stream()).toList()
                : counts;
    }

    /** Whether the filter's state has no subject, and so no count to show that it is chosen. */
    public boolean stateUncounted() {
        return !filter.state().isEmpty()
                && counts().stream().noneMatch(count -> count.condition().name().equals(filter.state()));
    }

    public List<Status.TriggerStatus> patternTriggers() {
        return status.triggers().stream().filter(Status.TriggerStatus::perTable).toList();
    }

    public List<Status.SubscriberStatus> subscribers() {
        return status.subscribers().stream()
                .sorted(Comparator.comparing(Status.SubscriberStatus::severity))
                .toList();
    }

    public List<JobStatus> jobs() {
        return status.jobs().stream()
                .sorted(Comparator.comparing(JobStatus::severity))
                .toList();
    }

    public String range() {
        int shown = subjects.subjects().size();
        return Formats.grouped(subjects.offset() + 1) + " to " + Formats.grouped(subjects.offset() + shown) + " of "
                + Formats.grouped(subjects.total());
    }

    public @Nullable String previous() {
        return filter.offset() == 0
                ? null
                : filter.from(Math.max(0, Math.min(filter.offset(), subjects.total()) - Filter.PAGE));
    }

    public @Nullable String next() {
        int offset = filter.offset() + Filter.PAGE;
        return offset < subjects.total() ? filter.from(offset) : null;
    }

    private long triggers(Severity severity) {
        return status.triggers().stream()
                .filter(trigger -> trigger.severity() == severity)
                .count();
    }
}
