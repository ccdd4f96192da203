package dev.landed.check;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.event.RunKey;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import dev.landed.store.Tx;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Takes the fingerprints of a subject's intervals, over all of its {@code tables}. Any number of rounds may use it at once. */
final class Fingerprints {
    private final Account account;

    /** A table keeps its columns until it is replaced. If that was wrong, a statement fails, and they are read again. */
    private final Cache<List<?>, Map<String, String>> columns =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    Fingerprints(Account account) {
        this.account = account;
    }

    /** The intervals that a round looks at: those within the look-back that its data has reached. */
    static List<Interval> watched(Tx tx, Subject subject, CheckRound round) {
        LateRows late = subject.trigger().quality().lateRows();
        Cutoff cutoff = subject.trigger().time().cutoff();
        if (late == null || cutoff == null) {
            return List.of();
        }
        Instant reach = subject.inputs().stream()
                .filter(Input::fires)
                .flatMap(input -> requireNonNull(round.tables().get(input.name())).dataTimestamp().stream())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        // Counted from the newest tick, so that a look at that tick still sees what arrived just inside the look-back.
        return new Intervals(tx)
                .all(
                        subject.name(),
                        cutoff,
                        cutoff.atOrBefore(reach).minus(late.within()).minusMillis(1),
                        reach)
                .toList();
    }

    /** By each interval's end. */
    Map<Instant, Intervals.Fingerprint> of(
            Subject subject, CheckRound round, List<Interval> intervals, CompletionStage<?> unwanted)
            throws ReadFailure {
        Map<Instant, Intervals.Fingerprint> all = new HashMap<>();
        for (Input input : subject.inputs().stream().filter(Input::fires).toList()) {
            List<?> key = List.of(
                    input.name(),
                    requireNonNull(round.tables().get(input.name())).version().generation());
            Map<String, String> known = columns.asMap().remove(key);
            if (known == null) {
                known = account.columns(input.name(), subject.name(), unwanted);
            }
            FingerprintQuery.of(known, input.name(), subject, intervals, requireNonNull(round.asOf()))
                    .ask(account, subject.name(), unwanted)
                    .forEach((end, rows) -> all.merge(
                            end,
                            rows,
                            (one, other) -> new Intervals.Fingerprint(
                                    one.count() + other.count(),
                                    RunKey.hash(List.of(
                                            one.count() + ":" + one.hash(), other.count() + ":" + other.hash())))));
            columns.put(key, known);
        }
        return all;
    }
}
