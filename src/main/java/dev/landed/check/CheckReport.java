package dev.landed.check;

import dev.landed.problem.Severity;
import dev.landed.problem.Snapshot;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of a subject's checks, and how it ended in the latest round.
 *
 * @param blocking false for {@code severity: warn}
 * @param outcome null while it runs, and before it first has
 * @param cause why it could not answer, if it could not
 * @param asOf the time at which the round read the tables, or null if it read them live
 * @param sql lists the bad rows. Landed itself only counts them
 */
public record CheckReport(
        String name,
        String table,
        boolean blocking,
        CheckResult.@Nullable Verdict outcome,
        @Nullable Long failures,
        long maxFailures,
        @Nullable String cause,
        @Nullable Instant asOf,
        String sql) {

    public static List<CheckReport> of(Snapshot snapshot, Subject subject) {
        if (subject.checks().isEmpty()) {
            return List.of();
        }
        Optional<CheckRound> round =
                new CheckRounds(snapshot.tx()).of(subject.name()).filter(stored -> stored.isFor(subject));
        Instant asOf = round.map(CheckRound::asOf).orElse(null);
        return subject.checks().stream()
                .map(check -> {
                    Optional<CheckResult> result = round.flatMap(latest -> latest.resultOf(check));
                    return new CheckReport(
                            check.name(),
                            String.valueOf(check.table()),
                            check.blocking(),
                            result.map(CheckResult::outcome).orElse(null),
                            result.map(CheckResult::failures).orElse(null),
                            check.maxFailures(),
                            result.map(CheckResult::cause).orElse(null),
                            asOf,
                            CheckQuery.badRows(check, asOf));
                })
                .toList();
    }

    /** Whether it has bad rows to look at, or an error to explain. */
    public boolean troubled() {
        return outcome != null && outcome != CheckResult.Verdict.PASSED;
    }

    public Severity attention() {
        if (!troubled()) {
            return Severity.OK;
        }
        return blocking ? Severity.PROBLEM : Severity.HELD;
    }
}
