package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.RunKey;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subject's latest round of checks, and the versions that fire if it passes. A round reads Snowflake's clock and then
 * runs the checks. With {@code snapshot} alone, or under {@code fire --force}, it only reads the clock.
 *
 * <pre>
 * running -> passed, failed, error  the checks have ended
 * passed -> announced               its versions have fired for all that is due
 * passed -> running                 the leader changed first
 * running, passed -> (none)         a pause, an edit, fire --force, or a table that is replaced or vanishes
 * </pre>
 *
 * @param definition a hash of the subject's tables and checks, by which an edit is noticed
 * @param asOf null until the clock has been read, and with {@code snapshot: false}
 * @param errors how many rounds in a row ended in an error, this one included
 * @param cause why the clock or the fingerprints could not be read, if they could not
 * @param fingerprints with {@code late-rows}, of each watched interval by its end, once the round has passed
 */
public record CheckRound(
        Phase phase,
        Origin origin,
        String definition,
        Map<TableName, TableState.Filled> tables,
        Instant startedAt,
        @Nullable Instant asOf,
        @Nullable Instant endedAt,
        List<CheckResult> results,
        int errors,
        @Nullable String cause,
        @Nullable Map<Instant, Intervals.Fingerprint> fingerprints) {

    public CheckRound(
            Phase phase,
            Origin origin,
            String definition,
            Map<TableName, TableState.Filled> tables,
            Instant startedAt,
            @Nullable Instant asOf,
            @Nullable Instant endedAt,
            List<CheckResult> results,
            int errors,
            @Nullable String cause) {
        this(phase, origin, definition, tables, startedAt, asOf, endedAt, results, errors, cause, null);
    }

    private static final Duration FIRST_RETRY = Duration.ofSeconds(15);
    private static final int MOST_DOUBLINGS = 30;

    public enum Phase {
        RUNNING,
        PASSED,
        ANNOUNCED,
        FAILED,
        ERROR
    }

    /** Who asked for the round. */
    public enum Origin {
        RULE,
        FIRE,
        FORCED_FIRE,
        /** A backfill, or a look for late rows between ticks. */
        PAST
    }

    static CheckRound start(
            Subject subject, Function<Input, TableState> readings, Origin origin, int errors, Instant now) {
        Map<TableName, TableState.Filled> tables = subject.inputs().stream()
                .collect(toMap(Input::name, input -> (TableState.Filled) readings.apply(input)));
        return new CheckRound(
                Phase.RUNNING, origin, definitionOf(subject), tables, now, null, null, List.of(), errors, null);
    }

    /** Whether the subject's tables and checks are still those of this round. */
    public boolean isFor(Subject subject) {
        return definition.equals(definitionOf(subject));
    }

    /** Whether its versions may yet fire. */
    public boolean open() {
        return phase == Phase.RUNNING || phase == Phase.PASSED;
    }

    public List<DataCheck> checksOf(Subject subject) {
        return origin == Origin.FORCED_FIRE ? List.of() : subject.checks();
    }

    /** The round as it is about to run its checks at this time. */
    public CheckRound at(Instant snapshot) {
        return new CheckRound(
                Phase.RUNNING, origin, definition, tables, startedAt, snapshot, null, List.of(), errors, null);
    }

    /** The round with its results. A blocking check that has none counts as an error, so nothing passes by default. */
    public CheckRound ended(Subject subject, List<CheckResult> answers, Instant now) {
        Map<String, CheckResult.Verdict> verdicts =
                answers.stream().collect(toMap(CheckResult::name, CheckResult::outcome));
        Set<CheckResult.Verdict> blocking = checksOf(subject).stream()
                .filter(DataCheck::blocking)
                .map(check -> verdicts.getOrDefault(check.name(), CheckResult.Verdict.ERROR))
                .collect(toSet());
        Phase unlessFailed = blocking.contains(CheckResult.Verdict.ERROR) ? Phase.ERROR : Phase.PASSED;
        Phase end = blocking.contains(CheckResult.Verdict.FAILED) ? Phase.FAILED : unlessFailed;
        return new CheckRound(
                end,
                origin,
                definition,
                tables,
                startedAt,
                asOf,
                now,
                answers,
                end == Phase.ERROR ? errors + 1 : 0,
                null);
    }

    /** The round, ended before any check by something that kept it from going on. */
    public CheckRound brokenOff(String why, Instant now) {
        return new CheckRound(
                Phase.ERROR, origin, definition, tables, startedAt, asOf, now, List.of(), errors + 1, why);
    }

    CheckRound with(Map<Instant, Intervals.Fingerprint> found) {
        return new CheckRound(
                phase, origin, definition, tables, startedAt, asOf, endedAt, results, errors, cause, found);
    }

    CheckRound announced() {
        return new CheckRound(Phase.ANNOUNCED, origin, definition, tables, startedAt, asOf, endedAt, results, 0, null);
    }

    /** The earliest time for the next round, after one that failed or ended in an error. */
    public Instant retryAt(Duration recheck) {
        Duration backoff = FIRST_RETRY.multipliedBy(1L << Math.min(Math.max(errors - 1, 0), MOST_DOUBLINGS));
        return requireNonNull(endedAt).plus(phase == Phase.ERROR && backoff.compareTo(recheck) < 0 ? backoff : recheck);
    }

    /** The blocking checks that ended this round as it did. */
    public List<DataCheck> culprits(Subject subject) {
        CheckResult.Verdict verdict = phase == Phase.FAILED ? CheckResult.Verdict.FAILED : CheckResult.Verdict.ERROR;
        return subject.checks().stream()
                .filter(check -> check.blocking()
                        && resultOf(check)
                                .filter(result -> result.outcome() == verdict)
                                .isPresent())
                .toList();
    }

    public Optional<CheckResult> resultOf(DataCheck check) {
        return results.stream()
                .filter(result -> result.name().equals(check.name()))
                .findFirst();
    }

    private static String definitionOf(Subject subject) {
        Quality quality = subject.trigger().quality();
        return RunKey.hash(Stream.concat(
                        Stream.of(
                                subject.inputs().toString(),
                                subject.checks().toString(),
                                Boolean.toString(quality.snapshot())),
                        Stream.ofNullable(quality.lateRows())
                                .map(late -> late.definition(subject)
                                        + subject.trigger().time().cutoff()))
                .toList());
    }
}
