package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.poll.ScopePollers;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Makes row limits judge the rows at {@code as_of}. The rule judged the counts of a read from before that time. If a
 * read from after it shows the same, they were the counts in between too.
 */
final class Recounts {

    private final ScopePollers pollers;
    private final Map<RoundWork, Waiting> waiting = new LinkedHashMap<>();

    private record Waiting(Instant asOf, List<BooleanSupplier> reads) {}

    Recounts(ScopePollers pollers) {
        this.pollers = pollers;
    }

    /** Has the round's tables read again if their counts matter, and says whether they do. */
    boolean ask(RoundWork work, Instant asOf) {
        List<BooleanSupplier> reads = counted(work.subject)
                .map(input -> pollers.of(input.name(), input.signal()).readAgain())
                .toList();
        if (!reads.isEmpty()) {
            waiting.put(work, new Waiting(asOf, reads));
        }
        return !reads.isEmpty();
    }

    /** The rounds whose tables have been read again, each with its {@code as_of}. They stay until they are forgotten. */
    Map<RoundWork, Instant> ended() {
        waiting.keySet().removeIf(RoundWork::abandoned);
        Map<RoundWork, Instant> ended = new LinkedHashMap<>();
        waiting.forEach((work, wait) -> {
            if (wait.reads().stream().allMatch(BooleanSupplier::getAsBoolean)) {
                ended.put(work, wait.asOf());
            }
        });
        return ended;
    }

    boolean unchanged(RoundWork work) {
        return counted(work.subject)
                .allMatch(input -> pollers.reading(input) instanceof TableState.Filled table
                        && Objects.equals(
                                table.rows(),
                                requireNonNull(work.round.tables().get(input.name()))
                                        .rows()));
    }

    void forget(Set<RoundWork> done) {
        waiting.keySet().removeAll(done);
    }

    /** Gives up all waits, as after an edit that may have replaced a poller. */
    List<RoundWork> takeAll() {
        List<RoundWork> all = List.copyOf(waiting.keySet());
        waiting.clear();
        return all;
    }

    /** That a table is not empty needs no further read if a check's own statement looks for its rows. */
    private static Stream<Input> counted(Subject subject) {
        return subject.inputs().stream()
                .filter(input -> input.signal() == Signal.REFRESH)
                .filter(input -> requireNonNullElse(input.minRows(), 0L) > 0
                        || (input.fires() && subject.trigger().quality().maxRowDrop() != null)
                        || (subject.needsRows(input)
                                && subject.checks().stream()
                                        .noneMatch(check ->
                                                input.name().equals(check.table()) && check.guardsItsTable())));
    }
}
