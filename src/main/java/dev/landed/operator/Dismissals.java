package dev.landed.operator;

import static java.util.Objects.requireNonNull;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.LeftDeliveries;
import dev.landed.explain.Name;
import dev.landed.explain.ProblemAdvice;
import dev.landed.explain.StoreSnapshot;
import dev.landed.job.AwaitedRuns;
import dev.landed.job.LeftRuns;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Subject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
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
     * Says how many problems that has ended.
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
                            && inRange(problem, range, snapshot))
                    .toList();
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
            String why = Phrases.oneLine(reason, LONGEST_REASON);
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

    private static boolean inRange(Problem problem, IntervalRange range, StoreSnapshot snapshot) {
        Instant end = problem.key().cutoff();
        return range.all()
                || (end != null
                        && snapshot.trigger(Subject.triggerOf(problem.name()))
                                .filter(trigger -> range.hasTheOneEndingAt(end, trigger.time()))
                                .isPresent());
    }

    private static void giveUp(Problem problem, StoreSnapshot snapshot, String actor) {
        Tx tx = snapshot.tx();
        String name = problem.name();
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
