package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.check.LateLooks;
import dev.landed.config.Config;
import dev.landed.poll.ScopePollers;
import dev.landed.poll.Scopes;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.snowflake.TableState;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.TriggerConfig;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Clears away what the store knows of things that are no longer watched. Cursors stay. */
final class Cleanup implements Stage {

    private final Term term;
    private final Supplier<Config> planned;
    private final ScopePollers pollers;
    private final Runnable planAgain;
    private final LookTimer timer = new LookTimer();

    Cleanup(Term term, Supplier<Config> planned, ScopePollers pollers, Runnable planAgain) {
        this.planned = planned;
        this.term = term;
        this.pollers = pollers;
        this.planAgain = planAgain;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        Set<String> patterned =
                watchList.patterned().stream().map(Trigger::name).collect(toSet());
        term.update(tx -> {
            new Subjects(tx)
                    .remove(new Subjects(tx)
                            .names().stream()
                                    .filter(name -> watchList.subject(name).isEmpty() && !patterned.contains(name))
                                    .filter(name -> !planned.get().frozen(name))
                                    .toList());
            // Nothing says which tables a frozen team reads, so all stay until its files are fixed.
            new StoredTables(tx)
                    .remove(new StoredTables(tx)
                            .keys().stream()
                                    .filter(key -> !planned.get().anyFrozen() && !watchList.watches(key))
                                    .toList());
            new Scopes(tx).keepOnly(pollers.names());
            new LateLooks(tx)
                    .forget(name -> planned.get()
                            .trigger(Subject.triggerOf(name))
                            .filter(trigger -> trigger.quality().lateRows() == null)
                            .isPresent());
            new Problems(tx)
                    .end(
                            new Problems(tx)
                                    .open().stream()
                                            .filter(problem -> unwatched(problem, watchList))
                                            .map(Problem::key)
                                            .toList(),
                            ProblemOutcome.REMOVED);
        });
    }

    /** Takes a pattern's subject out of the listings once its table has been absent for the whole retention, or was dismissed. */
    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (!timer.due(now)) {
            return timer.next();
        }
        Instant longAgo = now.minus(planned.get().store().retention());
        List<String> gone = term.read(tx -> new StoredTables(tx).absentSince(longAgo)).stream()
                .filter(key -> watchList.watches(key)
                        && pollers.of(key.table(), key.signal()).reading(key.table()) instanceof TableState.Absent)
                .flatMap(key -> watchList.subjectsFor(key.table()).stream())
                .map(Subject::name)
                .toList();
        if (!gone.isEmpty()) {
            planAgain.run();
            term.update(tx -> new Subjects(tx).remove(gone));
        }
        timer.looked(now);
        return gone.isEmpty() ? timer.next() : now;
    }

    private boolean unwatched(Problem problem, WatchList watchList) {
        TriggerConfig config = watchList.config();
        String name = problem.name();
        return switch (problem.kind().about()) {
            case SUBJECT ->
                !config.frozen(name)
                        && (problem.kind() == ProblemKind.NO_MATCH
                                ? config.trigger(name).filter(Trigger::perTable).isEmpty()
                                : watchList.subject(name).isEmpty());
            // Nothing says which tables a frozen team reads, so none counts as unwatched until its files are fixed.
            case TABLE ->
                !config.anyFrozen() && watchList.triggersOf(problem.table()).isEmpty();
            case SCOPE -> !pollers.names().contains(name);
            case DAEMON, TEAM, JOB, SUBSCRIBER -> false;
        };
    }
}
