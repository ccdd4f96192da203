package dev.landed.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.check.CheckReport;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.TimeReport;
import dev.landed.delivery.DeliveryReport;
import dev.landed.explain.CauseReport;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.TableStatus;
import dev.landed.job.JobReport;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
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
import org.jspecify.annotations.Nullable;

/** Answers "did my job run, on good data, in time?" in one row: refresh, checks, event, each job, and deadline. */
final class Milestones {
    private static final Set<State> OF_TABLES = EnumSet.of(
            State.UNREACHABLE,
            State.NOT_VISIBLE,
            State.NEVER_REFRESHED,
            State.BEHIND,
            State.TOO_OLD,
            State.TOO_FEW_ROWS,
            State.SHRUNK);

    private final Explanation why;
    private final State state;
    private final @Nullable EventReport last;

    private Milestones(Explanation why, @Nullable EventReport last) {
        this.why = why;
        this.last = last;
        state = requireNonNull(why.state());
    }

    /** Leaves out what the subject does not use. {@code last} is its newest event, reruns aside. */
    static List<Milestone> of(Explanation why, @Nullable EventReport last) {
        return why.kind() == Explanation.Kind.SUBJECT && why.state() != null
                ? new Milestones(why, last).all()
                : List.of();
    }

    private List<Milestone> all() {
        List<Milestone> all = new ArrayList<>(List.of(refresh()));
        if (!why.checks().isEmpty()) {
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
        Severity otherwise = why.knowledge().warning() == null ? Severity.OK : null;
        return new Milestone(
                "Refresh",
                trouble.isPresent() ? Severity.PROBLEM : otherwise,
                trouble.or(this::ageOfData).orElse("no data timestamp"),
                trouble.isPresent() ? ageOfData().orElse(read) : read,
                why.cause() == null ? "#picture" : "#cause");
    }

    private Optional<String> troubleWithTables() {
        if (OF_TABLES.contains(state)) {
            return Optional.of(Words.of(state));
        }
        return why.tables().stream()
                .flatMap(table -> table.incidents().stream())
                .map(incident -> Words.of(incident.problem()))
                .findFirst()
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

    private Milestone checks() {
        List<CheckReport> ended =
                why.checks().stream().filter(check -> check.outcome() != null).toList();
        if (state == State.CHECKING) {
            return new Milestone("Checks", null, "running", "for " + ageOfState(), "#checks");
        }
        if (ended.isEmpty()) {
            return last != null && EventFacts.of(last).checksSkipped()
                    ? new Milestone("Checks", Severity.HELD, "skipped", "by a forced fire", "#checks")
                    : new Milestone("Checks", null, "no result yet", "", "#checks");
        }
        Instant asOf = ended.get(0).asOf();
        return new Milestone(
                "Checks",
                ended.stream()
                        .map(CheckReport::attention)
                        .min(Comparator.naturalOrder())
                        .orElseThrow(),
                EventFacts.tally(ended.stream()
                        .map(check -> requireNonNull(check.outcome()))
                        .toList()),
                asOf == null ? "on the live tables" : "as of " + ago(asOf),
                "#checks");
    }

    private Milestone event() {
        if (state.severity() != Severity.OK && state != State.CHECKING) {
            String before = last == null ? "none kept" : "the last was " + ago(last.time());
            return new Milestone(
                    "Event",
                    Severity.HELD,
                    "held for " + ageOfState(),
                    why.until() == null ? before : "the hold ends " + ago(why.until()),
                    "#events");
        }
        String since = Words.of(state) + " for " + ageOfState();
        if (last == null) {
            return new Milestone("Event", null, "none kept", since, "#events");
        }
        String made = "made " + ago(last.time());
        Optional<DeliveryReport> stuck = last.deliveries().stream()
                .filter(delivery -> delivery.severity() != Severity.OK)
                .min(Comparator.comparing(DeliveryReport::severity));
        if (stuck.isPresent()) {
            return new Milestone(
                    "Event",
                    stuck.get().severity(),
                    made,
                    "has not reached " + stuck.get().subscriber(),
                    "#events");
        }
        return new Milestone("Event", overdue(null) ? null : Severity.OK, made, since, "#events");
    }

    private Milestone job(JobReport job) {
        String label = "Job " + job.job();
        RunReport run = job.run();
        if (job.awaited() != null) {
            String first = Phrases.list(job.awaited().prerequisites());
            return new Milestone(label, null, "no run yet", "waits for " + first, "#jobs");
        }
        if (run == null) {
            return new Milestone(label, null, "no run", job.paused() ? "paused" : "", "#jobs");
        }
        RunReport outcome = job.lastOutcome();
        String detail = outcome == null || outcome.equals(run) ? "" : "the last " + inWords(outcome);
        boolean undecided = run.severity() == Severity.OK
                && (run.state() != RunState.SUCCEEDED || overdue(null) || overdue(job.job()));
        return new Milestone(
                label, undecided ? null : run.severity(), inWords(run), job.paused() ? "paused" : detail, "#jobs");
    }

    private Milestone deadline(TimeReport time) {
        Optional<MissedDeadline> open =
                time.missed().stream().filter(MissedDeadline::open).min(Comparator.comparing(MissedDeadline::dueAt));
        if (open.isPresent()) {
            MissedDeadline miss = open.get();
            return new Milestone(
                    "Deadline", Severity.PROBLEM, "missed " + ago(miss.dueAt()), whose(miss.job()), "#picture");
        }
        TimeReport.NextDeadline next = time.deadlines().stream()
                .min(Comparator.comparing(TimeReport.NextDeadline::next))
                .orElseThrow();
        String coming = "the next is " + ago(next.next());
        Instant tick = last == null ? null : EventFacts.of(last).cutoff();
        return time.missed().stream()
                .filter(miss -> tick != null && !miss.tick().isBefore(tick))
                .map(miss -> Duration.between(miss.dueAt(), requireNonNull(miss.endedAt())))
                .max(Comparator.naturalOrder())
                .map(by -> new Milestone(
                        "Deadline", Severity.HELD, "was " + Durations.format(by) + " late", coming, "#picture"))
                .orElse(new Milestone("Deadline", Severity.OK, "not late", coming, "#picture"));
    }

    /** While a tick is overdue, what was done for an earlier one is not shown as done. */
    private boolean overdue(@Nullable String job) {
        return why.time() != null
                && why.time().missed().stream().anyMatch(miss -> miss.open() && Objects.equals(miss.job(), job));
    }

    private static String whose(@Nullable String job) {
        return job == null ? "its cutoff has had no event" : "by job " + job;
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
