package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One running round, and the calls to Snowflake that it needs. */
final class RoundWork {
    final Subject subject;

    /** As it is stored. A result is kept only if the store still has exactly this. */
    final CheckRound round;

    private final CompletableFuture<Boolean> unwanted = new CompletableFuture<>();

    private final List<Interval> watched;

    /** @param watched the intervals to take fingerprints of */
    RoundWork(Subject subject, CheckRound round, List<Interval> watched) {
        this.watched = watched;
        this.subject = subject;
        this.round = round;
    }

    String trigger() {
        return subject.trigger().name();
    }

    boolean needsClock() {
        return subject.trigger().quality().snapshot() && round.asOf() == null;
    }

    /** The round once the clock has been read. With nothing to ask the reader, that is its end. */
    CheckRound at(Instant asOf, Instant now) {
        return round.checksOf(subject).isEmpty() && watched.isEmpty()
                ? round.at(asOf).ended(subject, List.of(), now)
                : round.at(asOf);
    }

    /** Sends the round's statements one after another, and gives its end. It waits for Snowflake, so it is for a {@link Lookup}. */
    CheckRound run(Account account, Fingerprints fingerprints, InstantSource clock) {
        CheckRound ended = round.ended(subject, runChecks(account), clock.instant());
        if (watched.isEmpty() || ended.phase() != CheckRound.Phase.PASSED || abandoned()) {
            return ended;
        }
        try {
            return ended.with(fingerprints.of(subject, round, watched, unwanted));
        } catch (ReadFailure failure) {
            // An error is never "unchanged". A forced event goes without a fingerprint, and so is restated later.
            return round.origin() == CheckRound.Origin.FORCED_FIRE
                    ? ended
                    : round.brokenOff(failure.getMessage(), clock.instant());
        }
    }

    private List<CheckResult> runChecks(Account account) {
        List<CheckResult> results = new ArrayList<>();
        for (CheckQuery query : CheckQuery.of(round.checksOf(subject), round.asOf())) {
            if (abandoned()) {
                break;
            }
            try {
                List<Long> counts = account.count(query, subject.name(), unwanted);
                Optional<String> blind = query.looksForRows() && counts.get(counts.size() - 1) == 0
                        ? againstNoRows(requireNonNull(query.checks().get(0).table()))
                        : Optional.empty();
                Iterator<Long> each = counts.iterator();
                query.checks()
                        .forEach(check ->
                                results.add(blind.map(check::unanswered).orElseGet(() -> check.counted(each.next()))));
            } catch (ReadFailure failure) {
                query.checks().forEach(check -> results.add(check.unanswered(failure.getMessage())));
            }
        }
        List<String> order = subject.checks().stream().map(DataCheck::name).toList();
        results.sort(Comparator.comparing(result -> order.indexOf(result.name())));
        return results;
    }

    /** Why the reader should have seen rows in a table, if it should. */
    private Optional<String> againstNoRows(TableName table) {
        Long shown = requireNonNull(round.tables().get(table)).rows();
        if (shown != null) {
            return Optional.of("The reader sees no row of " + table + ", which has " + Words.count(shown, "row")
                            + ". Exempt the reader's role from its row access policy.")
                    .filter(any -> shown > 0);
        }
        return subject.inputs().stream()
                .filter(input -> input.name().equals(table) && subject.needsRows(input))
                .map(
                        input -> "The reader sees no row of " + table
                                + ". It is empty, or a row access policy hides its rows. If it may be empty, give it min-rows: 0.")
                .findFirst();
    }

    void abandon() {
        unwanted.complete(true);
    }

    boolean abandoned() {
        return unwanted.isDone();
    }
}
