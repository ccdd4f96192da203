package dev.landed.watch;

import static java.util.Objects.requireNonNullElse;

import dev.landed.alert.AlertEvents;
import dev.landed.base.time.ClockJumps;
import dev.landed.cause.CauseReads;
import dev.landed.check.CheckRunner;
import dev.landed.config.Config;
import dev.landed.deadline.Deadlines;
import dev.landed.poll.ClockCheck;
import dev.landed.poll.HistoryRounds;
import dev.landed.poll.Polling;
import dev.landed.poll.ReadRecorder;
import dev.landed.poll.ScopePollers;
import dev.landed.poll.Scopes;
import dev.landed.poll.TableHealth;
import dev.landed.problem.Problems;
import dev.landed.problem.StepGuard;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's way from Snowflake to the outbox: read, decide, commit. It has no thread and never waits for Snowflake.
 * Its owner calls {@link #step} when that asks for it, and whenever a call has ended.
 */
public final class Watcher implements AutoCloseable {
    /** Events go first, but a stream of them must not leave operators with an old picture for longer than this. */
    private static final Duration LONGEST_WAIT_FOR_A_TURN = Duration.ofSeconds(10);

    private final Term term;
    private final Supplier<Config> config;
    private final WatchWiring wiring;
    private final ClockJumps jumps = new ClockJumps();
    private final AtomicBoolean problemsChanged = new AtomicBoolean();
    private final Runnable stopListening;

    /** The most urgent first. While one has work left, those after it wait. Empty until the first step. */
    private volatile List<Turn> stages = List.of();

    /** The configuration that the stages were last planned for. An edit cannot change it in the middle of a step. */
    private Config planned;

    private @Nullable WatchList watchList;

    /** A stage, and how it has fared. One that fails stops no other. */
    private static final class Turn {
        final Stage stage;
        final StepGuard guard;

        @Nullable
        WatchList plannedFor;

        @Nullable
        Instant lastAtRest;

        Turn(Stage stage, StepGuard guard) {
            this.stage = stage;
            this.guard = guard;
        }

        Instant take(WatchList watchList, boolean step, Instant now) {
            return guard.step(
                    () -> {
                        if (!watchList.equals(plannedFor)) {
                            stage.plan(watchList, now);
                            plannedFor = watchList;
                        }
                        return step ? stage.step(watchList, now) : now;
                    },
                    now);
        }
    }

    public Watcher(Term term, Supplier<Config> config, WatchWiring wiring) {
        this.term = term;
        this.config = config;
        this.wiring = wiring;
        planned = config.get();
        stopListening = term.onCommit(written -> {
            if (!written.records(Problems.Changed.class).isEmpty()) {
                problemsChanged.set(true);
            }
        });
    }

    /** Does a bounded amount of what is due, and says when more will be. */
    public Instant step() {
        Instant now = wiring.clock().instant();
        if (jumps.setBack(now) || stages.isEmpty()) {
            // Every timer in memory may be wrong too, so the stages begin anew.
            stages = List.of();
            watchList = null;
            term.update(tx -> FutureTimes.correct(tx, now));
            stages = newStages();
        }
        WatchList watched = watchList(now);
        Instant next = Stage.WHEN_WOKEN;
        for (Turn turn : stages) {
            turn.lastAtRest = requireNonNullElse(turn.lastAtRest, now);
            if (next.isAfter(now) || !now.isBefore(turn.lastAtRest.plus(LONGEST_WAIT_FOR_A_TURN))) {
                Instant wanted = turn.take(watched, true, now);
                if (wanted.isAfter(now)) {
                    turn.lastAtRest = now;
                }
                next = Collections.min(List.of(next, wanted));
            }
        }
        return problemsChanged.get() && !failing() ? now : next;
    }

    /** Whether the last step of any stage failed. */
    public boolean failing() {
        return stages.stream().anyMatch(turn -> turn.guard.failing());
    }

    @Override
    public void close() {
        stopListening.run();
    }

    private List<Turn> newStages() {
        Supplier<Config> current = () -> planned;
        ScopePollers pollers = new ScopePollers(() -> term.read(tx -> new Scopes(tx).all()), wiring);
        DueSubjects due = new DueSubjects();
        ReadRecorder recorder = new ReadRecorder(term, pollers);
        HistoryRounds history = new HistoryRounds(term, planned.poll().historyInterval(), pollers, due, wiring);
        PatternHolds patterns = new PatternHolds(term, pollers);
        CheckRunner checks = new CheckRunner(term, planned.snowflake().reader(), pollers, due, wiring);
        Deadlines deadlines = new Deadlines(term, current, pollers, wiring);
        Decider decider = new Decider(
                term, current, pollers, due, wiring, List.of(history::decided, checks::decided, deadlines::decided));
        CauseReads causes = new CauseReads(term, () -> planned.findsCauses(), wiring);
        return List.of(
                turn("Loading teams", new TeamProblems(term, current)),
                turn("Ending pauses", new PauseExpiry(term)),
                turn("Reading Snowflake", new Polling(pollers, planned.poll(), List.of(decider, patterns, recorder))),
                turn("Taking requests to fire", new FireRequestWatch(term, due)),
                turn("Deciding", decider),
                turn("Running checks", checks),
                turn("Judging deadlines", deadlines),
                turn("Matching patterns", patterns),
                turn("Recording reads", recorder),
                turn("Reading refresh history", history),
                turn(
                        "Judging tables",
                        new TableHealth(
                                term, pollers, recorder, planned.snowflake().warehouse() != null, wiring)),
                turn("Comparing clocks", new ClockCheck(term, wiring)),
                turn("Noting damaged rows", new DamagedRows(term)),
                turn(
                        "Sending alerts",
                        new AlertEvents(term, current, pollers, causes, () -> problemsChanged.getAndSet(false))),
                turn("Finding root causes", causes),
                turn("Clearing away", new Cleanup(term, current, pollers, () -> watchList = null)));
    }

    private Turn turn(String name, Stage stage) {
        return new Turn(stage, new StepGuard(term, name));
    }

    private WatchList watchList(Instant now) {
        Config latest = config.get();
        if (watchList == null || !planned.equals(latest)) {
            WatchList edited = new WatchList(latest, term.read(tx -> new Subjects(tx).names()));
            planned = latest;
            watchList = edited;
            stages.forEach(turn -> turn.take(edited, false, now));
            return edited;
        }
        return watchList;
    }
}
