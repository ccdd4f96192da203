package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.event.RunKey;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.TableName;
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
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Takes the fingerprints of a subject's intervals, over all of its {@code tables}. Any number of rounds may use it at once. */
final class Fingerprints {
    /** It keeps the statement for any cutoff under Snowflake's limit of a megabyte. */
    static final int MOST_AFTER_A_GAP = Intervals.MOST * 3 / 2;

    private final Account account;

    Fingerprints(Account account) {
        this.account = account;
    }

    /**
     * The intervals that a round looks at: those that its data has reached, and that were inside the look-back at the last
     * look. So a change that came in time is seen, however long the next look takes to come.
     */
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
        Instant tick = cutoff.atOrBefore(reach);
        Instant since = new LateLooks(tx)
                .of(subject.name())
                .filter(last -> last.definition().equals(late.definition(subject)))
                .map(LateLooks.Look::at)
                .filter(tick::isAfter)
                .orElse(tick);
        List<Interval> all = new Intervals(tx)
                .all(subject.name(), cutoff, since.minus(late.within()), reach)
                .toList();
        return all.subList(Math.max(0, all.size() - MOST_AFTER_A_GAP), all.size());
    }

    /** By each interval's end. */
    Map<Instant, Intervals.Fingerprint> of(
            Subject subject, CheckRound round, List<Interval> intervals, CompletionStage<?> unwanted)
            throws ReadFailure {
        Map<Instant, Intervals.Fingerprint> all = new HashMap<>();
        for (Input input : subject.inputs().stream().filter(Input::fires).toList()) {
            TableName table = input.name();
            try {
                // A table can gain a column without being replaced, and asking costs no warehouse.
                Map<String, String> columns = account.columns(table, subject.name(), unwanted);
                FingerprintQuery query =
                        FingerprintQuery.of(columns, table, subject.trigger(), intervals, requireNonNull(round.asOf()));
                query.read(account.numbers(query.sql(), FingerprintQuery.COLUMNS, subject.name(), unwanted))
                        .forEach((end, rows) -> all.merge(end, rows, Fingerprints::together));
            } catch (ReadFailure failure) {
                throw reworded(failure, table);
            }
        }
        return all;
    }

    private static Intervals.Fingerprint together(Intervals.Fingerprint one, Intervals.Fingerprint other) {
        return new Intervals.Fingerprint(
                one.count() + other.count(),
                RunKey.hash(List.of(one.count() + ":" + one.hash(), other.count() + ":" + other.hash())));
    }

    /** The reader's own advice is for a check, and names keys that cannot help here. */
    private static ReadFailure reworded(ReadFailure failure, TableName table) {
        String message;
        if (failure.kind() == ReadFailure.Kind.TIMEOUT) {
            message = "Reading " + table + " was cancelled, or took too long."
                    + " Shorten late-rows.within, use a larger warehouse, or raise snowflake.reader.timeout and restart.";
        } else if (failure.notVisible() || failure.lacksGrant()) {
            message = "The reader's role lacks SELECT on " + table + ".";
        } else if (failure.beyondTimeTravel()) {
            message = "Time Travel on " + table + " does not reach as_of."
                    + " The table was just replaced, or needs a DATA_RETENTION_TIME_IN_DAYS of at least 1.";
        } else if (failure.kind() == ReadFailure.Kind.STATEMENT && failure.code() != 0) {
            message = String.format(
                    Locale.ROOT,
                    "Snowflake refused to read %s, with error %06d. Its text is left out, because it may quote a row.",
                    table,
                    failure.code());
        } else {
            return failure;
        }
        return new ReadFailure(failure.kind(), message);
    }
}
