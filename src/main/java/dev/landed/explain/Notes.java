package dev.landed.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.deadline.LateAdvice;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.job.Run;
import dev.landed.job.RunSearch;
import dev.landed.job.Runs;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.snowflake.TableName;
import dev.landed.store.Pauses;
import dev.landed.trigger.Policy;
import dev.landed.trigger.State;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What stands between a refresh and the job, besides the state: the problems and pauses that bear on what {@code why} was asked. */
final class Notes {
    private final StoreSnapshot snapshot;
    private final WhyTopic topic;
    private final ProblemAdvice words;
    private final Upstream upstream;

    Notes(StoreSnapshot snapshot, WhyTopic topic) {
        this.snapshot = snapshot;
        this.topic = topic;
        words = new ProblemAdvice(snapshot);
        upstream = Upstream.of(snapshot, topic);
    }

    /** The problems that are about it, its tables or its team, and for a job those upstream of it. */
    List<Problem> problems() {
        Set<String> tables = topic.tables().stream().map(TableStatus::name).collect(toSet());
        Set<Problem> before = Set.copyOf(upstream.problems());
        return snapshot.problems().stream()
                .filter(problem -> before.contains(problem)
                        || switch (problem.kind().about()) {
                            case TEAM -> topic.name().startsWith(problem.name());
                            case TABLE -> tables.contains(problem.name());
                            case SUBJECT ->
                                topic.kind() == Explanation.Kind.JOB
                                        ? topic.name().equals(problem.job())
                                        : topic.covers(problem.name());
                            case DAEMON, SCOPE, JOB, SUBSCRIBER -> false;
                        })
                .toList();
    }

    /** How much attention it needs for what is not its own: its team's files, and what is upstream of a job. */
    Severity severity() {
        return snapshot.teamProblem(topic.name()).isPresent() ? Severity.PROBLEM : upstream.severity();
    }

    /** Those of its own tables, subscribers and jobs, with causes before their effects. */
    List<Advice> own() {
        List<Problem> problems =
                snapshot.problems().stream().filter(this::isOwn).toList();
        List<Advice> notes = new ArrayList<>(ofTables());
        notes.addAll(snapshot.flags().deliveries().notes(topic));
        problems.stream()
                .collect(groupingBy(Problem::groupingKey, LinkedHashMap::new, toList()))
                .values()
                .forEach(alike -> notes.add(note(alike)));
        for (Job job : topic.jobs(snapshot.config())) {
            if (problems.stream()
                    .noneMatch(problem -> problem.kind() == ProblemKind.JOB_FAILED
                            && job.name().equals(problem.job()))) {
                newestRun(job)
                        .flatMap(run -> JobAdvice.setback(snapshot, job, run))
                        .ifPresent(notes::add);
            }
            snapshot.pause(Pauses.Kind.JOB, job.name())
                    .ifPresent(pause -> notes.add(JobAdvice.paused(snapshot, job.name(), pause)));
        }
        notes.addAll(upstream.notes());
        return notes;
    }

    /** Those of the daemon and of its team that may bear on it. */
    List<Advice> around() {
        Trigger trigger = topic.trigger();
        return snapshot.problems().stream()
                .filter(problem -> switch (problem.kind()) {
                    case LOOP_FAILING, DAMAGED_ROW, CLOCKS_APART, EDIT_REFUSED, RESTART_NEEDED -> true;
                    case HISTORY_FAILING -> trigger != null && trigger.policy().fireOn() == Policy.FireOn.CHANGE;
                    case TEAM_BROKEN ->
                        topic.name().startsWith(problem.name())
                                && !snapshot.config().frozen(topic.name());
                    default -> false;
                })
                .collect(toMap(Problem::groupingKey, words::of, (oldest, later) -> oldest, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    private List<Advice> ofTables() {
        boolean invisibilityIsTheAnswer = topic.trigger() == null || topic.state() == State.NOT_VISIBLE;
        return topic.tables().stream()
                .map(TableStatus::name)
                .distinct()
                .flatMap(table -> snapshot.rows().problemsOf(TableName.parse(table)).stream())
                .filter(problem -> problem.kind() != ProblemKind.NOT_VISIBLE || !invisibilityIsTheAnswer)
                .map(problem -> words.of(problem).and("This began " + snapshot.ago(problem.since()) + "."))
                .toList();
    }

    private boolean isOwn(Problem problem) {
        if (problem.kind().about() != ProblemKind.About.SUBJECT) {
            return false;
        }
        if (topic.kind() == Explanation.Kind.JOB) {
            return topic.name().equals(problem.job());
        }
        State state = topic.state();
        boolean besidesTheState = problem.job() != null
                || problem.kind() == ProblemKind.LATE
                || (state != null
                        && state != State.SKEWED
                        && Flags.flag(problem, state).isPresent());
        return besidesTheState && topic.covers(problem.name());
    }

    /** The oldest stands for all that are alike. */
    private Advice note(List<Problem> alike) {
        Problem oldest = alike.get(0);
        int more = alike.size() - 1;
        if (oldest.kind() == ProblemKind.LATE) {
            // What holds a late subject is the answer itself, so only a job's progress is added.
            Advice progress = words.progress(oldest)
                    .orElse(new Advice(oldest.job() == null ? "" : "It has had no event to run for.", "", false));
            String missed = LateAdvice.message(snapshot, oldest)
                    + (more == 0
                            ? ""
                            : " " + Words.count(more, "more deadline") + (more == 1 ? " was" : " were")
                                    + " missed too.");
            return new Advice((missed + " " + progress.message()).strip(), progress.nextStep(), progress.needsAction());
        }
        if (oldest.job() == null && topic.state() == State.CHECKING) {
            return new Advice(
                    "Its last checks did not pass, so it counts as a problem until these do.",
                    "Ask again when they have ended, to see whether the data was repaired.");
        }
        return more == 0
                ? words.of(oldest)
                : words.of(oldest)
                        .and("The same goes for "
                                + Words.count(more, oldest.key().cutoff() == null ? "more subject" : "more interval")
                                + ".");
    }

    private Optional<Run> newestRun(Job job) {
        Runs runs = new Runs(snapshot.tx());
        return topic.kind() == Explanation.Kind.SUBJECT
                ? runs.newest(job.name(), topic.name())
                : runs.search(new RunSearch(job.name(), null, null, null, null), 1).stream()
                        .filter(run -> topic.kind() == Explanation.Kind.JOB
                                || topic.covers(run.event().subject()))
                        .findFirst();
    }
}
