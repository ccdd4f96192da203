package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.poll.ScopePollers;
import dev.landed.poll.Scopes;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Faults;
import dev.landed.snowflake.TableState;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Clears away what the store knows of things that are no longer watched. Cursors stay. */
final class Cleanup implements Stage {
    private static final Duration BETWEEN_EXPIRIES = Duration.ofMinutes(1);

    private final Term term;
    private final Supplier<Config> planned;
    private final ScopePollers pollers;
    private final Runnable planAgain;
    private Instant nextExpiry = Instant.MIN;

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
            new Faults(tx).keepOnly(Faults.Kind.SCOPE, pollers.names());
        });
    }

    /** Takes a pattern's subject out of the listings once its table has been absent for the whole retention. */
    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (now.isBefore(nextExpiry)) {
            return nextExpiry;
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
        nextExpiry = now.plus(BETWEEN_EXPIRIES);
        return gone.isEmpty() ? nextExpiry : now;
    }
}
