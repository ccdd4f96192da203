package dev.landed.operator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.LeftDeliveries;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalPage;
import dev.landed.explain.Name;
import dev.landed.explain.ProblemAdvice;
import dev.landed.explain.StoreSnapshot;
import dev.landed.job.AwaitedRuns;
import dev.landed.job.JobIntervals;
import dev.landed.job.LeftRuns;
import dev.landed.job.OwedWork;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Interval;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives up work that is owed, or a table that was dropped, on the record. It cannot hide what is still happening. */
@Singleton
public final class Dismissals {
    private static final int LONGEST_REASON = 200;

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    public Dismissals(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /**
     * Says how many things it gave up. Work that is merely waiting counts only if a range names it.
     *
     * @param name a subject, a trigger, a job, a subscriber or a table
     * @param job narrows a subject or a trigger to one of its jobs
     */
    public int dismiss(String name, @Nullable String job, IntervalRange range, String reason, String actor) {
        if (reason.isBlank()) {
            throw Refusal.invalid(
                    "Give a reason. It goes on the record, for whoever asks later why this work was not done.");
        }
        Config current = config.get();
        current.refuseIfFrozen(name);
        Name parsed = Name.parse(name);
        String about = parsed.trigger() == null ? requireNonNull(parsed.table()).toString() : parsed.subject();
        return store.write(tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, current, clock.instant());
            ProblemAdvice advice = new ProblemAdvice(snapshot);
            List<Problem> named = snapshot.problems().stream()
                    .filter(problem -> isAbout(problem, about, snapshot)
                            && (job == null || job.equals(problem.job()))
                            && range.all())
                    .toList();
            String why = Phrases.oneLine(reason, LONGEST_REASON);
            int intervals = range.all()
                    ? 0
                    : dismissRange(snapshot, Explanations.subject(snapshot, parsed), job, range, why, actor);
            if (intervals > 0) {
                return intervals;
            }
            List<Problem> given = named.stream().filter(advice::dismissible).toList();
            if (given.isEmpty()) {
                throw named.isEmpty()
                        ? new Refusal(
                                Refusal.Kind.UNKNOWN,
                                name + " has nothing to dismiss" + (job == null && range.all() ? "" : " there")
                                        + ". landed status lists the problems.")
                        : new Refusal(
                                Refusal.Kind.CONFLICT,
                                named.get(0).headline() + ". That is still happening, so it cannot be dismissed. "
                                        + advice.of(named.get(0)).nextStep());
            }
            given.forEach(problem -> giveUp(problem, snapshot, actor));
            new Problems(tx).end(given.stream().map(Problem::key).toList(), ProblemOutcome.DISMISSED);
            tx.timeline()
                    .add(given.stream()
                            .map(problem -> new Timeline.Entry(
                                    timelineOf(problem),
                                    snapshot.now(),
                                    "dismiss",
                                    problem.headline() + ": " + why,
                                    actor))
                            .distinct()
                            .toList());
            return given.size();
        });
    }

    private static boolean isAbout(Problem problem, String name, StoreSnapshot snapshot) {
        if (problem.kind().about() == ProblemKind.About.SUBJECT) {
            return problem.name().equals(name)
                    || Subject.triggerOf(problem.name()).equals(name)
                    || (name.equals(problem.job()) && snapshot.trigger(name).isEmpty());
        }
        // A pattern's subject stands for its table, which is how a team's token can name it.
        return problem.name().equals(name)
                || (problem.kind() == ProblemKind.NOT_VISIBLE
                        && snapshot.trigger(Subject.triggerOf(name))
                                .filter(trigger -> trigger.selects(problem.table())
                                        && trigger.subject(problem.table())
                                                .name()
                                                .equals(name))
                                .isPresent());
    }

    private static int dismissRange(
            StoreSnapshot snapshot,
            Subject subject,
            @Nullable String job,
            IntervalRange range,
            String why,
            String actor) {
        List<IntervalPage.Row> given = new ArrayList<>();
        // With no start, the range reaches back as far as the record does.
        IntervalRange whole = new IntervalRange(requireNonNullElse(range.from(), "1970-01-02"), range.through());
        for (IntervalPage.Row row : IntervalPage.of(
                        snapshot,
                        subject,
                        job == null ? null : snapshot.config().requireJob(job).name(),
                        whole)
                .intervals()) {
            List<String> owing = row.jobs().entrySet().stream()
                    .filter(work -> work.getValue().state() == JobIntervals.State.OWED
                            || work.getValue().state() == JobIntervals.State.FAILED)
                    .map(Map.Entry::getKey)
                    .toList();
            owing.forEach(name -> giveUp(snapshot, name, subject.name(), new Interval(row.start(), row.end()), actor));
            if (!owing.isEmpty()) {
                given.add(row);
            }
        }
        if (!given.isEmpty()) {
            String detail = Words.count(given.size(), "interval") + " from "
                    + given.get(0).day() + (job == null ? "" : " of " + job) + ": " + why;
            snapshot.tx()
                    .timeline()
                    .add(List.of(new Timeline.Entry(subject.name(), snapshot.now(), "dismiss", detail, actor)));
        }
        return given.size();
    }

    private static void giveUp(StoreSnapshot snapshot, String job, String subject, Interval interval, String actor) {
        List<String> jobs =
                new OwedWork(snapshot.tx(), snapshot.config(), snapshot.now()).dismiss(job, subject, interval, actor);
        MissedDeadlines missed = new MissedDeadlines(snapshot.tx());
        missed.end(
                missed.between(subject, interval.start(), interval.end()).stream()
                        .filter(miss -> miss.open() && miss.job() != null && jobs.contains(miss.job()))
                        .map(miss -> miss.ended(snapshot.now()))
                        .toList(),
                ProblemOutcome.DISMISSED);
    }

    private static void giveUp(Problem problem, StoreSnapshot snapshot, String actor) {
        Tx tx = snapshot.tx();
        String name = problem.name();
        Optional.ofNullable(problem.key().cutoff())
                .flatMap(end -> new Intervals(tx).endingAt(name, end))
                .ifPresent(entry -> giveUp(snapshot, problem.key().job(), name, entry.interval(), actor));
        switch (problem.kind()) {
            case NOT_VISIBLE -> new StoredTables(tx).dismiss(problem.table());
            case PARKED, SUBSCRIBER_REMOVED ->
                LeftDeliveries.dismiss(tx, name, problem.kind() == ProblemKind.SUBSCRIBER_REMOVED);
            case JOB_REMOVED -> LeftRuns.dismiss(tx, snapshot.config(), name, actor, snapshot.now());
            case JOB_STUCK ->
                new AwaitedRuns(tx).removeBehindCancelledRuns(problem.key().job(), name);
            case LATE ->
                new MissedDeadlines(tx)
                        .end(
                                List.of(new MissedDeadline(
                                        name,
                                        problem.job(),
                                        requireNonNull(problem.key().cutoff()),
                                        problem.since(),
                                        snapshot.now())),
                                ProblemOutcome.DISMISSED);
            default -> {}
        }
    }

    private static String timelineOf(Problem problem) {
        return switch (problem.kind().about()) {
            case SUBSCRIBER -> Timeline.aboutSubscriber(problem.name());
            case JOB -> Timeline.aboutJob(problem.name());
            case TABLE -> problem.eventSubject();
            default -> problem.name();
        };
    }
}
