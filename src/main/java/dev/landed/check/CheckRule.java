package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Decision;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.Input;
import dev.landed.trigger.Rule;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The whole decision about a subject: {@link Rule}, and then its checks. It runs none. It starts a {@link CheckRound},
 * and is asked again once the round's results are stored.
 */
public final class CheckRule {

    private final Subject subject;
    private final Cursor cursor;
    private final Function<Input, TableState> readings;
    private final @Nullable FireRequest request;
    private final Instant now;
    private final Quality quality;

    /**
     * A decision, and the subject's round after it.
     *
     * @param passed the round whose versions the decision names. While it has more to serve, it is stored in the other's place
     */
    public record Ruling(
            Decision decision,
            @Nullable CheckRound round,
            @Nullable CheckRound passed) {
        Ruling(Decision decision, @Nullable CheckRound round) {
            this(decision, round, null);
        }
    }

    /** @param cursor one that has been {@linkplain Cursor#fittedTo fitted} to the subject */
    public CheckRule(
            Subject subject,
            Cursor cursor,
            Function<Input, TableState> readings,
            @Nullable FireRequest request,
            Instant now) {
        this.subject = subject;
        this.cursor = cursor;
        this.readings = readings;
        this.request = request;
        this.now = now;
        quality = subject.trigger().quality();
    }

    /**
     * Decides, given the subject's last round.
     *
     * @param pastFrom from when a backfill or a look for late rows wants the present data, if one does
     * @param most how many intervals may fire at once
     */
    public Ruling decide(
            @Nullable CheckRound stored,
            boolean paused,
            Optional<Instant> settlesAt,
            Optional<Instant> pastFrom,
            int most) {
        CheckRound round = stored == null || dropped(stored, paused) ? null : stored;
        if (round != null && round.open()) {
            // The checked versions fire, however many have landed since. Otherwise slow checks would never end.
            return round.phase() == CheckRound.Phase.PASSED ? announce(round, most) : checking(round);
        }
        Rule rule = new Rule(subject, cursor, readings, now);
        Decision.Hold own = rule.firstHold(paused, request).orElse(null);
        // Past intervals go by the holds that a plain fire goes by.
        boolean past = own != null
                && pastFrom.isPresent()
                && !cursor.equals(Cursor.NONE)
                && rule.firstHold(paused, FireRequest.PLAIN).isEmpty();
        if (own != null && !(past && !pastFrom.orElseThrow().isAfter(now))) {
            return new Ruling(past ? own.endingBy(pastFrom.orElseThrow()) : own, round);
        }
        Optional<Decision.Hold> hold = afterRound(rule, round)
                .or(() -> settlesAt
                        .filter(time -> request == null && now.isBefore(time))
                        .flatMap(time -> rule.holdUntil(State.SETTLING, List.of(), time)));
        if (hold.isPresent()) {
            return new Ruling(hold.get(), round);
        }
        if (quality.snapshot() || (quality.needsRound() && !skipsChecks())) {
            return checking(CheckRound.start(
                    subject,
                    readings,
                    past ? CheckRound.Origin.PAST : origin(),
                    round == null ? 0 : round.errors(),
                    now));
        }
        Decision.Checked checked = checked(null, List.of(), skipsChecks());
        return new Ruling(past ? rule.clear(checked) : rule.fire(request != null, checked, most), null);
    }

    private boolean dropped(CheckRound round, boolean paused) {
        if (!round.isFor(subject)) {
            return true;
        }
        return round.open()
                && (paused
                        || (request != null && round.origin() == CheckRound.Origin.PAST)
                        || (skipsChecks() && round.origin() != CheckRound.Origin.FORCED_FIRE)
                        || subject.inputs().stream().anyMatch(input -> gone(input, round)));
    }

    /** Whether the table that is being checked has been replaced or has vanished. */
    private boolean gone(Input input, CheckRound round) {
        TableState reading = readings.apply(input);
        if (reading instanceof TableState.Filled table) {
            return input.signal() == Signal.REFRESH
                    && !table.version().sameGenerationAs(candidate(round, input).version());
        }
        return !(reading instanceof TableState.Unreachable);
    }

    /** The hold that a round which did not pass leaves behind, until another is due. */
    private Optional<Decision.Hold> afterRound(Rule rule, @Nullable CheckRound round) {
        if (round == null || round.phase() == CheckRound.Phase.ANNOUNCED || (request != null && !request.begun())) {
            return Optional.empty();
        }
        boolean failed = round.phase() == CheckRound.Phase.FAILED;
        Instant due = round.retryAt(quality.recheck());
        if (request == null && !now.isBefore(due) && (!failed || hasNewerVersion(round))) {
            return Optional.empty();
        }
        List<TableName> tables = round.culprits(subject).stream()
                .map(check -> requireNonNull(check.table()))
                .distinct()
                .toList();
        return rule.holdUntil(failed ? State.CHECK_FAILED : State.CHECK_ERROR, tables, due);
    }

    private boolean hasNewerVersion(CheckRound round) {
        return subject.inputs().stream()
                .anyMatch(input -> readings.apply(input) instanceof TableState.Filled table
                        && table.version().advancedFrom(candidate(round, input).version()));
    }

    private Ruling announce(CheckRound round, int most) {
        Rule rule = new Rule(subject, cursor, input -> candidate(round, input), now);
        CheckRound.Origin origin = round.origin();
        Decision.Checked checked = checked(round.asOf(), round.results(), origin == CheckRound.Origin.FORCED_FIRE);
        boolean manual = origin == CheckRound.Origin.FIRE || origin == CheckRound.Origin.FORCED_FIRE;
        // A round that has fired may go on for restated intervals alone.
        boolean live = origin != CheckRound.Origin.PAST
                && (cursor.ticksThrough() == null || rule.intervalIsDue() || (manual && request != null));
        return new Ruling(
                live ? rule.fire(manual, checked, most) : rule.clear(checked),
                round.results().isEmpty() ? null : round.announced(),
                round);
    }

    private Decision.Checked checked(@Nullable Instant asOf, List<CheckResult> results, boolean forced) {
        return new Decision.Checked(asOf, results, forced && !quality.checks().isEmpty());
    }

    private CheckRound.Origin origin() {
        if (request == null) {
            return CheckRound.Origin.RULE;
        }
        return request.skipsChecks() ? CheckRound.Origin.FORCED_FIRE : CheckRound.Origin.FIRE;
    }

    private boolean skipsChecks() {
        return request != null && request.skipsChecks();
    }

    private static Ruling checking(CheckRound round) {
        return new Ruling(new Decision.Hold(State.CHECKING, List.of(), Optional.empty()), round);
    }

    private static TableState.Filled candidate(CheckRound round, Input input) {
        return requireNonNull(round.tables().get(input.name()));
    }
}
