package dev.landed.poll;

import dev.landed.base.time.Durations;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.Account;
import dev.landed.stage.Lookup;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The stage that compares our clock with Snowflake's, against whose timestamps every age is measured. It needs no warehouse. */
public final class ClockCheck implements Stage {
    private static final Duration TOLERANCE = Duration.ofMinutes(1);
    public static final Duration WHILE_THEY_AGREE = Duration.ofMinutes(10);
    private static final Duration WHILE_IN_DOUBT = Duration.ofMinutes(1);

    private final Term term;
    private final Account account;
    private final Lookup<Boolean, Instant> lookup;
    private Instant next;

    public ClockCheck(Term term, WatchWiring wiring) {
        this.term = term;
        account = wiring.account();
        lookup = new Lookup<>(wiring);
        next = wiring.clock().instant().plus(WHILE_IN_DOUBT);
    }

    @Override
    public void plan(WatchList watchList, Instant now) {}

    @Override
    public Instant step(WatchList watchList, Instant now) {
        lookup.ended().ifPresent(result -> {
            // If Snowflake does not answer, its scopes have a problem that says so.
            boolean apart = result.answer() != null && store(difference(result, result.answer()), now);
            next = now.plus(apart ? WHILE_IN_DOUBT : WHILE_THEY_AGREE);
            lookup.clear();
        });
        if (lookup.idle()
                && !now.isBefore(next)
                && !watchList.config().triggers().isEmpty()) {
            lookup.ask(true, account::clock);
        }
        return lookup.idle() && next.isAfter(now) ? next : WHEN_WOKEN;
    }

    private boolean store(@Nullable String difference, Instant now) {
        term.update(tx -> new Problems(tx).set(ProblemKind.CLOCKS_APART, "", difference, now));
        return difference != null;
    }

    /** Snowflake read its clock at some time during the call, so only what lies beyond the call's ends counts. */
    private static @Nullable String difference(Lookup.Result<?, ?> call, Instant theirs) {
        Duration ahead = Duration.between(theirs, call.started());
        Duration behind = Duration.between(call.finished(), theirs);
        if (ahead.compareTo(TOLERANCE) > 0) {
            return "Landed's clock is " + Durations.format(ahead)
                    + " ahead of Snowflake's, so data looks that much older than it is.";
        }
        return behind.compareTo(TOLERANCE) > 0
                ? "Landed's clock is " + Durations.format(behind)
                        + " behind Snowflake's, so deadlines and stale tables are noticed that much later."
                : null;
    }
}
