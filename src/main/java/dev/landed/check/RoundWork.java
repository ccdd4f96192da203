package dev.landed.check;

import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One running round, and the calls to Snowflake that it needs. */
final class RoundWork {
    final Subject subject;

    /** As it is stored. A result is kept only if the store still has exactly this. */
    final CheckRound round;

    private final CompletableFuture<Boolean> unwanted = new CompletableFuture<>();

    RoundWork(Subject subject, CheckRound round) {
        this.subject = subject;
        this.round = round;
    }

    String trigger() {
        return subject.trigger().name();
    }

    boolean needsClock() {
        return subject.trigger().quality().snapshot() && round.asOf() == null;
    }

    /** The round once the clock has been read. With no check to run, that is its end. */
    CheckRound at(Instant asOf, Instant now) {
        return round.checksOf(subject).isEmpty() ? round.at(asOf).ended(subject, List.of(), now) : round.at(asOf);
    }

    /** Sends the round's statements one after another. It waits for Snowflake, so it is for a {@link Lookup}. */
    List<CheckResult> runChecks(Account account) {
        List<CheckResult> results = new ArrayList<>();
        for (CheckQuery query : CheckQuery.of(round.checksOf(subject), round.asOf())) {
            if (abandoned()) {
                break;
            }
            try {
                Iterator<Long> counts =
                        account.count(query, subject.name(), unwanted).iterator();
                query.checks().forEach(check -> results.add(check.counted(counts.next())));
            } catch (ReadFailure failure) {
                query.checks().forEach(check -> results.add(check.unanswered(failure.getMessage())));
            }
        }
        List<String> order = subject.checks().stream().map(DataCheck::name).toList();
        results.sort(Comparator.comparing(result -> order.indexOf(result.name())));
        return results;
    }

    void abandon() {
        unwanted.complete(true);
    }

    boolean abandoned() {
        return unwanted.isDone();
    }
}
