package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.check.CheckAdvice;
import dev.landed.deadline.LateAdvice;
import dev.landed.delivery.SubscriberProblems;
import dev.landed.job.Job;
import dev.landed.job.JobAdvice;
import dev.landed.job.JobHealth;
import dev.landed.job.JobIntervals;
import dev.landed.poll.StoredTable;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Subject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts any problem into words. {@code status}, {@code why}, the page and the alerts all use these. */
public final class ProblemAdvice {
    private static final String DOCTOR = "Run landed doctor beside the daemon to test its login and grants.";

    private final StoreSnapshot snapshot;

    public ProblemAdvice(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Saves a statement for each of these problems when it is asked about. */
    public void readAhead(List<Problem> problems) {
        snapshot.rows()
                .readAhead(
                        problems.stream()
                                .flatMap(problem -> subject(problem).stream())
                                .toList(),
                        problems.stream()
                                .filter(problem -> problem.kind().about() == ProblemKind.About.TABLE)
                                .map(Problem::table)
                                .toList());
    }

    /** If a root cause is known, the next step is to fix that. */
    public Advice of(Problem problem) {
        Advice own = own(problem);
        return cause(problem)
                .map(cause -> new Advice(own.message(), cause.nextStep()))
                .orElse(own);
    }

    public Optional<RootCause> cause(Problem problem) {
        return WhyCause.first(snapshot, suspects(problem));
    }

    /** The dynamic tables from which the search for its root cause starts. */
    public List<TableName> suspects(Problem problem) {
        if (!problem.kind().hasRootCause()
                || problem.outcome() != null
                || !snapshot.config().findsCauses()) {
            return List.of();
        }
        if (problem.kind().about() == ProblemKind.About.TABLE) {
            return snapshot.rows().table(problem.table(), Signal.REFRESH).stream()
                    .map(StoredTable::table)
                    .toList();
        }
        return subject(problem)
                .filter(subject -> progress(problem).isEmpty())
                .map(subject -> WhyCause.suspectsOfHold(snapshot, subject))
                .orElse(List.of());
    }

    /** Whether it is work that is owed, or a table that is gone. Anything else is still happening. */
    public boolean dismissible(Problem problem) {
        if (snapshot.config().frozen(problem.name())) {
            return false;
        }
        return switch (problem.kind()) {
            case JOB_FAILED, PARKED, SUBSCRIBER_REMOVED, JOB_REMOVED -> true;
            case JOB_STUCK -> JobHealth.ofACancelledRun(problem);
            case LATE ->
                problem.job() != null
                        && progress(problem).isPresent()
                        && new JobIntervals(snapshot.tx())
                                .state(
                                        problem.key().job(),
                                        problem.name(),
                                        requireNonNull(problem.key().cutoff()))
                                .filter(state ->
                                        state == JobIntervals.State.OWED || state == JobIntervals.State.RUNNING)
                                .isEmpty();
            case NOT_VISIBLE -> onlyMatched(problem.table());
            default -> false;
        };
    }

    private Advice own(Problem problem) {
        String name = problem.name();
        String detail = problem.detail().isEmpty() ? "" : Phrases.sentence(problem.detail());
        return switch (problem.kind()) {
            case STORE_REFUSES_WRITES ->
                new Advice(
                        "Nothing fires, and no alert can be sent. " + detail,
                        "Fix the store. Landed goes on by itself, and loses nothing.");
            case NO_LEADER ->
                new Advice("Nothing is read, fired or delivered.", "If this lasts, look at the daemons' logs.");
            case LOOP_FAILING ->
                new Advice(
                        name + " fails each time that it is tried, and everything else goes on. " + detail,
                        "Look at the leader's log, which has the details.");
            case DAMAGED_ROW ->
                new Advice(
                        "The row " + name + " cannot be read. What depends on it is held, and everything else goes on.",
                        problem.detail());
            case STORE_SHORT_OF_SPACE ->
                new Advice(detail, "Give the store more room. This ends after a day with no shortage.");
            case CLOCKS_APART -> new Advice(detail, "Correct the clock of the machine that Landed runs on.");
            case HISTORY_FAILING ->
                new Advice(
                        "Refresh history could not answer, so a refresh that changed nothing may fire, with changed: null. "
                                + detail,
                        DOCTOR);
            case EDIT_REFUSED ->
                new Advice(
                        "The last good configuration stays in force, but the next start would fail.\n"
                                + problem.detail(),
                        "Fix the file, and Landed reloads it by itself. To test it: landed check");
            case RESTART_NEEDED -> new Advice(detail, "Restart Landed, or undo the edit.");
            case TEAM_BROKEN ->
                new Advice(
                        problem.headline() + ". "
                                + Phrases.sentence(
                                        problem.detail().lines().limit(2).collect(joining(" "))),
                        "Fix the files, and Landed reloads them by itself. To test one: landed check --team FILE");
            case UNREACHABLE -> new Advice(detail, DOCTOR);
            case READ_OVERDUE ->
                new Advice(
                        "No read of " + name
                                + " has ended for longer than polling can account for, so what has landed there is not announced.",
                        "Look at the leader's log.");
            case NOT_VISIBLE ->
                new Advice(
                        problem.headline()
                                + ". It was dropped or renamed, its name is misspelt, or the role lacks a grant on it."
                                + nearest(problem.table()),
                        onlyMatched(problem.table())
                                ? DOCTOR + " If it was dropped on purpose: " + dismiss(name)
                                : DOCTOR);
            case SUSPENDED, STALE ->
                new Advice(
                        problem.headline() + ". " + detail,
                        "Look at the refresh history of " + name + " in Snowflake.");
            case SUBSCRIBER_GONE ->
                new Advice(
                        name + " answered that it is gone, so Landed has paused it. Its events wait in its queue. "
                                + detail,
                        "Fix the receiver, then: landed resume subscriber " + name);
            case SUBSCRIBER_FAILING ->
                new Advice(
                        (SubscriberProblems.outage(snapshot, name).isPresent()
                                        ? "Events"
                                        : "The events of some subjects")
                                + " wait in the queue of " + name + ". The last error: " + detail,
                        "Fix the receiver, and Landed goes on by itself. To list what waits: landed events --missed-by "
                                + name);
            case PARKED ->
                new Advice(
                        ("Landed has stopped trying to deliver some events to " + name + ". " + detail).strip(),
                        "Give them up with landed dismiss, or fix the receiver, then: landed redeliver --parked --to "
                                + name);
            case SUBSCRIBER_REMOVED, JOB_REMOVED ->
                new Advice(
                        name + " is no longer configured, so nothing takes up what waits for it.",
                        "Put it back, or give that work up: " + dismiss(name));
            case NO_MATCH ->
                snapshot.trigger(name)
                        .filter(trigger -> trigger.perTable() && problem.outcome() == null)
                        .map(trigger -> WhyTrigger.advice(snapshot, trigger))
                        .orElseGet(() -> past(problem));
            case HELD, SKEWED ->
                subject(problem)
                        .map(subject -> WhySubject.advice(snapshot, subject))
                        .orElseGet(() -> past(problem));
            case CHECK_FAILED ->
                subject(problem)
                        .map(subject -> new CheckAdvice(snapshot, subject).onFailure())
                        .orElseGet(() -> past(problem));
            case JOB_STUCK ->
                job(problem).map(job -> JobAdvice.stuck(snapshot, job, problem)).orElseGet(() -> past(problem));
            case JOB_FAILED ->
                job(problem)
                        .map(job -> JobAdvice.failed(snapshot, job, problem))
                        .map(advice -> problem.outcome() == null
                                ? advice
                                : new Advice(
                                        advice.message() + " That has ended since.",
                                        past(problem).nextStep()))
                        .orElseGet(() -> past(problem));
            case LATE -> {
                Advice why = progress(problem)
                        .or(() -> subject(problem).map(subject -> WhySubject.advice(snapshot, subject)))
                        .orElseGet(() -> past(problem));
                yield new Advice(LateAdvice.message(snapshot, problem) + " " + why.message(), why.nextStep());
            }
        };
    }

    /** How far a late job has come, once its tick has had an event. */
    Optional<Advice> progress(Problem problem) {
        String job = problem.job();
        return problem.kind() != ProblemKind.LATE || job == null || problem.outcome() != null
                ? Optional.empty()
                : LateAdvice.ofJob(snapshot, problem, job);
    }

    /** For a problem of which the present says nothing: it is over, or its team is frozen. */
    private static Advice past(Problem problem) {
        return new Advice(
                (problem.kind() == ProblemKind.LATE ? "" : problem.headline() + ". ")
                        + (problem.outcome() == null
                                ? "It is frozen, or no longer configured."
                                : "That has ended since."),
                "To see what happened: landed why " + Advice.word(problem.name()));
    }

    private Optional<Subject> subject(Problem problem) {
        return problem.kind().about() == ProblemKind.About.SUBJECT && problem.outcome() == null
                ? snapshot.subject(problem.name())
                : Optional.empty();
    }

    private Optional<Job> job(Problem problem) {
        return snapshot.config().job(problem.key().job());
    }

    private String nearest(TableName missing) {
        return snapshot.rows().tables.of(missing).orElse(List.of()).stream()
                .flatMap(table -> Stream.ofNullable(table.nearest()))
                .findFirst()
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }

    /** A table that a trigger names is still missed, however long it has been gone. */
    private boolean onlyMatched(TableName table) {
        return snapshot.config().triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .noneMatch(input -> input.name().equals(table));
    }

    private static String dismiss(String name) {
        return "landed dismiss " + Advice.word(name) + " --reason TEXT";
    }
}
