package dev.landed.watch;

import dev.landed.alert.AlertEvents;
import dev.landed.alert.HealthEvents;
import dev.landed.cause.CauseReads;
import dev.landed.check.CheckRunner;
import dev.landed.config.Config;
import dev.landed.deadline.Deadlines;
import dev.landed.poll.HistoryRounds;
import dev.landed.poll.Polling;
import dev.landed.poll.ReadRecorder;
import dev.landed.poll.ScopePollers;
import dev.landed.poll.Scopes;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's way from Snowflake to the outbox: read, decide, commit. It has no thread and never waits for Snowflake.
 * Its owner calls {@link #step} when that asks for it, and whenever a call has ended.
 */
public final class Watcher {
    /** Events go first, but a stream of them must not leave operators with an old picture for longer than this. */
    private static final Duration LONGEST_WAIT_FOR_A_TURN = Duration.ofSeconds(10);

    private final Term term;
    private final Supplier<Config> config;
    private final InstantSource clock;

    /** The most urgent first. While one has work left, those after it wait. */
    private final List<Stage> stages;

    private final Map<Stage, Instant> lastAtRest = new HashMap<>();
    /** The configuration that the stages were last planned for. An edit cannot change it in the middle of a step. */
    private Config planned;

    private @Nullable WatchList watchList;

    public Watcher(Term term, Supplier<Config> config, WatchWiring wiring) {
        this.term = term;
        this.config = config;
        clock = wiring.clock();
        planned = config.get();
        Supplier<Config> current = () -> planned;

        ScopePollers pollers = new ScopePollers(() -> term.read(tx -> new Scopes(tx).all()), wiring);
        DueSubjects due = new DueSubjects();
        ReadRecorder recorder = new ReadRecorder(term, pollers);
        HistoryRounds history = new HistoryRounds(term, planned.poll().historyInterval(), pollers, due, wiring);
        PatternHolds patterns = new PatternHolds(term, pollers);
        CheckRunner checks = new CheckRunner(term, planned.snowflake().reader(), due, wiring);
        Deadlines deadlines = new Deadlines(term, current, planned.store().retention(), pollers, wiring);
        Decider decider = new Decider(
                term, current, pollers, due, wiring, List.of(history::decided, checks::decided, deadlines::decided));
        CauseReads causes = new CauseReads(term, () -> planned.findsCauses(), wiring);
        AlertEvents alerts = new AlertEvents(term, current, causes);
        stages = List.of(
                new TeamFaults(term, current),
                new PauseExpiry(term),
                new Polling(pollers, planned.poll(), List.of(decider, patterns, recorder)),
                new FireRequestWatch(term, due),
                decider,
                checks,
                deadlines,
                patterns,
                recorder,
                history,
                new HealthEvents(term, current, pollers, recorder, causes, alerts::lookSoon, wiring),
                alerts,
                causes,
                new Cleanup(term, current, pollers, () -> watchList = null));
    }

    /** Does a bounded amount of what is due, and says when more will be. */
    public Instant step() {
        Instant now = clock.instant();
        WatchList watched = watchList(now);
        Instant next = Stage.WHEN_WOKEN;
        for (Stage stage : stages) {
            Instant turnDue = lastAtRest.computeIfAbsent(stage, first -> now).plus(LONGEST_WAIT_FOR_A_TURN);
            if (next.isAfter(now) || !now.isBefore(turnDue)) {
                Instant wanted = stage.step(watched, now);
                if (wanted.isAfter(now)) {
                    lastAtRest.put(stage, now);
                }
                next = Collections.min(List.of(next, wanted));
            }
        }
        return next;
    }

    private WatchList watchList(Instant now) {
        Config latest = config.get();
        if (watchList == null || !planned.equals(latest)) {
            // If a stage throws, all are planned again.
            watchList = null;
            planned = latest;
            WatchList edited = new WatchList(latest, term.read(tx -> new Subjects(tx).names()));
            stages.forEach(stage -> stage.plan(edited, now));
            watchList = edited;
        }
        return watchList;
    }
}
