package dev.landed.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.check.CheckResult;
import dev.landed.deadline.TimeReport;
import dev.landed.delivery.DeliveryReport;
import dev.landed.explain.CauseReport;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.Flag;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.TableStatus;
import dev.landed.job.JobReport;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.RootCause;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers "did my job run, on good data, in time?" in one row: refresh, checks, event, each job, and deadline.
 * A tile is red only for the subject's state, one of its flags or one of its problems, which the answer under it goes by too. */
final class Milestones {
    private static final Set<State> OF_TABLES = EnumSet.of(
            State.UNREACHABLE,
            State.NOT_VISIBLE,
            State.NEVER_REFRESHED,
            State.BEHIND,
            State.TOO_OLD,
            State.TOO_FEW_ROWS,
            State.SHRUNK);

    private static final Set<Flag> TABLE_FLAGS =
            EnumSet.of(Flag.NOT_VISIBLE, Flag.SUSPENDED, Flag.STALE, Flag.SKEWED, Flag.OUT_OF_DATE);
    private static final Set<Flag> CHECK_FLAGS = EnumSet.of(Flag.RECHECKING, Flag.CHECK_FAILED, Flag.CHECK_ERROR);
    private static final Set<Flag> DELIVERY_FLAGS = EnumSet.of(Flag.PARKED, Flag.UNDELIVERED);

    private final Explanation why;
    private final State state;
    private final @Nullable EventReport last;

    private Milestones(Explanation why, @Nullable EventReport last) {
        this.why = why;
        this.last = last;
        state = requireNonNull(why.state());
    }

    /** Leaves out what the subject does not use. {@code last} is its newest live event. */
    static List<Milestone> of(Explanation why, @Nullable EventReport last) {
        return why.kind() == Explanation.Kind.SUBJECT && why.state() != null
                ? new Milestones(why, last).all()
                : List.of();
    }

    static boolean checksInTrouble(Explanation why) {
        return why.state() == State.CHECK_FAILED
                || why.state() == State.CHECK_ERROR
                || why.flags().stream().anyMatch(CHECK_FLAGS::contains);
    }

    private List<Milestone> all() {
        List<Milestone> all = new ArrayList<>(List.of(refresh()));
        if (!why.checks().isEmpty() || checksInTrouble(why)) {
            all.add(checks());
        }
        all.add(event());
        why.jobs().forEach(job -> all.add(job(job)));
        TimeReport time = why.time();
        if (time != null && !time.deadlines().isEmpty()) {
            all.add(deadline(time));
        }
        return all;
    }

    private Milestone refresh() {
        Instant readAt = why.knowledge().readAt();
        String read = readAt == null ? "not read yet" : "read " + ago(readAt);
        Optional<String> trouble = troubleWithTables();
        return new Milestone(
                "Refresh",
                trouble.isPresent() ? Severity.PROBLEM : Severity.OK,
                trouble.or(this::ageOfData).orElse("no data timestamp"),
                trouble.isPresent() ? ageOfData().orElse(read) : read,
                why.cause() == null ? "#picture" : "#cause");
    }

    private Optional<String> troubleWithTables() {
        if (OF_TABLES.contains(state)) {
            return Optional.of(Words.of(state));
        }
        return flag(TABLE_FLAGS)
                .map(Words::of)
                .or(() -> Optional.ofNullable(why.cause())
                        .map(CauseReport::root)
                        .filter(RootCause::certain)
                        .map(root -> Words.of(root.state()) + (root.path().size() > 1 ? " upstream" : "")));
    }

    /** The refresh of the oldest table that fires the subject. */
    private Optional<String> ageOfData() {
        List<TableStatus> firing =
                why.tables().stream().filter(TableStatus::fires).toList();
        return firing.stream()
                .map(TableStatus::dataTimestamp)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .map(oldest -> "data of " + ago(oldest))
                .or(() -> firing.stream()
                        .filter(table -> table.presence() == TableStatus.Presence.FILLED)
                        .map(TableStatus::since)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .map(seen -> "commit seen " + ago(seen)));
    }

    /** It speaks of the last event, as the tiles after it do, unless newer data is being checked or has not passed. */
    private Milestone checks() {
        boolean trouble = checksInTrouble(why);
        if (state == State.CHECKING) {
            return new Milestone(
                    "Checks",
                    trouble ? Severity.PROBLEM : null,
                    trouble ? "running again" : "running",
                    "for " + ageOfState(),
                    "#checks");
        }
        EventFacts facts = last == null || trouble ? null : EventFacts.of(last);
        if (facts != null && facts.checksSkipped()) {
            return new Milestone("Checks", Severity.HELD, "skipped", "by a forced fire", "#checks");
        }
        boolean ofLastEvent = facts != null && !facts.checks().isEmpty();
        List<CheckResult.Verdict> outcomes = facts != null && ofLastEvent
                ? facts.checks()
                : why.checks().stream()
                        .flatMap(check -> Stream.ofNullable(check.outcome()))
                        .toList();
        if (outcomes.isEmpty()) {
            return new Milestone(
                    "Checks",
                    trouble ? Severity.PROBLEM : null,
                    trouble ? "no answer" : "no result yet",
                    "",
                    "#checks");
        }
        Severity otherwise =
                outcomes.stream().allMatch(CheckResult.Verdict.PASSED::equals) ? Severity.OK : Severity.HELD;
        return new Milestone(
                "Checks",
                trouble ? Severity.PROBLEM : otherwise,
                EventFacts.tally(outcomes),
                ofLastEvent ? "for the last event" : "in the latest round",
                "#checks");
    }

    private Milestone event() {
        String made = last == null ? "none kept" : "made " + ago(last.time());
        Optional<String> unreached = Stream.ofNullable(last)
                .flatMap(event -> event.deliveries().stream())
                .filter(delivery -> delivery.severity() != Severity.OK)
                .min(Comparator.comparing(DeliveryReport::severity))
                .map(delivery -> "has not reached " + delivery.subscriber());
        if (flag(DELIVERY_FLAGS).isPresent()) {
            return new Milestone(
                    "Event", Severity.PROBLEM, made, unreached.orElse("an earlier one has not arrived"), "#events");
        }
        if (state.severity() != Severity.OK && state != State.CHECKING) {
            String before = last == null ? "none kept" : "the last was " + ago(last.time());
            return new Milestone(
                    "Event",
                    state == State.BROKEN ? Severity.PROBLEM : Severity.HELD,
                    "held for " + ageOfState(),
                    why.until() == null ? before : "the hold ends " + ago(why.until()),
                    "#events");
        }
        if (unreached.isPresent()) {
            return new Milestone("Event", Severity.HELD, made, unreached.get(), "#events");
        }
        return new Milestone(
                "Event",
                last == null || late(null) ? null : Severity.OK,
                made,
                last == null || last.day() == null ? Words.of(state) + " for " + ageOfState() : last.day(),
                "#events");
    }

    private Milestone job(JobReport job) {
        String label = "Job " + job.job();
        return problem(ProblemKind.JOB_FAILED, job.job())
                .map(failed -> failed(label, failed, job.failure()))
                .or(() -> problem(ProblemKind.JOB_STUCK, job.job())
                        .map(stuck -> new Milestone(
                                label,
                                Severity.PROBLEM,
                                "stuck for " + Formats.age(stuck.since(), why.at()),
                                "",
                                "#jobs")))
                .orElseGet(() -> withNoProblem(label, job));
    }

    private Milestone failed(String label, ProblemReport problem, @Nullable RunReport run) {
        if (run == null) {
            return new Milestone(label, Severity.PROBLEM, "failed " + ago(problem.since()), "", "#jobs");
        }
        boolean retried = run.state().severity() != Severity.PROBLEM;
        return new Milestone(
                label,
                Severity.PROBLEM,
                retried ? "failed " + ago(problem.since()) : inWords(run),
                parts(
                        run.particulars(),
                        retried ? "its retry is " + Words.of(run.state()) : "",
                        problem.count() > 1 ? "and " + (problem.count() - 1) + " more" : ""),
                "#jobs");
    }

    private Milestone withNoProblem(String label, JobReport job) {
        String paused = job.paused() ? "paused" : "";
        if (job.awaited() != null) {
            return new Milestone(
                    label,
                    null,
                    "no run yet",
                    "waits for " + Phrases.list(job.awaited().prerequisites()),
                    "#jobs");
        }
        RunReport run = standing(job);
        if (run == null) {
            return new Milestone(label, null, "no run", paused, "#jobs");
        }
        boolean succeeded = run.state() == RunState.SUCCEEDED;
        boolean ofEarlierData =
                succeeded && (checksInTrouble(why) || state.doubtsTheData() || late(null) || late(job.job()));
        Severity severity;
        if (run.severity() != Severity.OK || run.checksSkipped()) {
            severity = Severity.HELD;
        } else {
            severity = succeeded && !ofEarlierData ? Severity.OK : null;
        }
        RunReport outcome = job.lastOutcome();
        return new Milestone(
                label,
                severity,
                inWords(run),
                parts(
                        run.particulars(),
                        ofEarlierData && run.day() == null ? "for earlier data" : "",
                        paused,
                        outcome == null || run.state().ended() ? "" : "the last " + howItEnded(outcome)),
                "#jobs");
    }

    /** The newest run, or the one that has done that run's work again. */
    private static @Nullable RunReport standing(JobReport job) {
        RunReport run = job.run();
        RunReport repeat = job.repeat();
        return run == null
                        || (repeat != null && run.state().ended() && Objects.equals(repeat.interval(), run.interval()))
                ? repeat
                : run;
    }

    private String howItEnded(RunReport run) {
        return run.earlierAttempts().stream()
                .filter(any -> run.state() == RunState.SUPERSEDED)
                .reduce((earlier, later) -> later)
                .map(attempt ->
                        Words.of(attempt.state()) + " " + ago(requireNonNullElse(attempt.endedAt(), run.since())))
                .orElseGet(() -> inWords(run));
    }

    private Milestone deadline(TimeReport time) {
        Optional<ProblemReport> late = why.problems().stream()
                .filter(problem -> problem.kind() == ProblemKind.LATE)
                .min(Comparator.comparing(ProblemReport::since));
        if (late.isPresent()) {
            String job = late.get().job();
            return new Milestone(
                    "Deadline",
                    Severity.PROBLEM,
                    "missed " + ago(late.get().since()),
                    job == null ? "its cutoff has had no event" : "by job " + job,
                    "#calendar");
        }
        Instant next = time.deadlines().stream()
                .map(TimeReport.NextDeadline::next)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        String coming = "the next is " + ago(next);
        // The newest interval may have yet to be judged, so the one before it counts too.
        Instant since = Optional.ofNullable(last)
                .map(event -> event.cloudEvent().at("/data/interval/start").textValue())
                .map(Instant::parse)
                .orElse(why.at());
        return time.missed().stream()
                .filter(miss -> !miss.tick().isBefore(since))
                .map(miss -> Duration.between(miss.dueAt(), requireNonNullElse(miss.endedAt(), why.at())))
                .max(Comparator.naturalOrder())
                .map(by -> new Milestone(
                        "Deadline", Severity.HELD, "was " + Durations.format(by) + " late", coming, "#calendar"))
                .orElse(new Milestone("Deadline", Severity.OK, "not late", coming, "#calendar"));
    }

    /** While a tick is overdue, what was done for an earlier one is not shown as done. */
    private boolean late(@Nullable String job) {
        return problem(ProblemKind.LATE, job).isPresent();
    }

    private Optional<ProblemReport> problem(ProblemKind kind, @Nullable String job) {
        return why.problems().stream()
                .filter(problem -> problem.kind() == kind && Objects.equals(problem.job(), job))
                .findFirst();
    }

    private Optional<Flag> flag(Set<Flag> among) {
        return why.flags().stream().filter(among::contains).findFirst();
    }

    private static String parts(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(", "));
    }

    private String inWords(RunReport run) {
        return Words.of(run.state())
                + (run.state().ended() ? " " + ago(run.since()) : " for " + Formats.age(run.since(), why.at()));
    }

    private String ageOfState() {
        return Formats.age(requireNonNullElse(why.since(), why.at()), why.at());
    }

    private String ago(Instant time) {
        return Formats.ago(time, why.at());
    }
}
