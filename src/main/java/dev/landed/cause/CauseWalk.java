package dev.landed.cause;

import dev.landed.base.text.Phrases;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.PipelineTable;
import dev.landed.snowflake.TableName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks from a table up its pipeline, to the highest table that fails or is suspended for a reason of its own. A pipeline
 * ends at a refresh boundary, a replica or a table with no scheduler, since no trouble spreads from those.
 */
final class CauseWalk {
    private static final int LONGEST_MESSAGE = 1_000;

    /** One that is known comes before one that is not granted, and then the highest. The name makes the choice stable. */
    private static final Comparator<RootCause> BEST_FIRST = Comparator.comparing((RootCause cause) -> !cause.certain())
            .thenComparing(cause -> -cause.path().size())
            .thenComparing(RootCause::table);

    private final Map<TableName, PipelineTable> pipelines;
    private final Map<TableName, Optional<RootCause>> upward = new HashMap<>();
    private final Map<TableName, Optional<RootCause>> eitherWay = new HashMap<>();

    CauseWalk(Map<TableName, PipelineTable> pipelines) {
        this.pipelines = pipelines;
    }

    /** A table whose lag is DOWNSTREAM also stands still when all its readers do, so its cause may lie below it. */
    Optional<RootCause> causeOf(TableName name) {
        return remembered(eitherWay, name, table -> {
            Optional<RootCause> above = above(name);
            if (above.filter(RootCause::certain).isPresent()) {
                return above;
            }
            List<TableName> readers = table.pulledBy().stream()
                    .filter(reader -> refreshesWith(table, reader))
                    .toList();
            List<RootCause> below = readers.stream()
                    .flatMap(reader -> causeOf(reader).filter(RootCause::certain).stream())
                    .toList();
            return below.size() < readers.size()
                    ? above
                    : below.stream()
                            .min(BEST_FIRST)
                            .map(cause -> cause.reaching(name))
                            .or(() -> above);
        });
    }

    private Optional<RootCause> above(TableName name) {
        return remembered(upward, name, table -> {
            Stream<RootCause> inherited = table.inputs().stream()
                    .filter(input -> !input.acrossBoundary())
                    .map(PipelineTable.Upstream::name)
                    .filter(input -> refreshesWith(table, input))
                    .flatMap(input ->
                            pipelines.containsKey(input) ? above(input).stream() : Stream.of(notGranted(input)))
                    .map(cause -> cause.reaching(name));
            return Stream.concat(inherited, own(table).stream()).min(BEST_FIRST);
        });
    }

    /** A table that is not granted may. */
    private boolean refreshesWith(PipelineTable table, TableName neighbour) {
        PipelineTable other = pipelines.get(neighbour);
        return table.coupled() && (other == null || other.coupled());
    }

    private Optional<RootCause> remembered(
            Map<TableName, Optional<RootCause>> known,
            TableName name,
            Function<PipelineTable, Optional<RootCause>> walk) {
        PipelineTable table = pipelines.get(name);
        // The empty entry also ends a cycle, which Snowflake forbids but two reads of the graph could show.
        if (table != null && known.putIfAbsent(name, Optional.empty()) == null) {
            known.put(name, walk.apply(table));
        }
        return known.getOrDefault(name, Optional.empty());
    }

    private static Optional<RootCause> own(PipelineTable table) {
        if (table.replica()) {
            return Optional.empty();
        }
        String name = table.name().toString();
        Optional<PipelineTable.Suspension> suspension =
                Optional.ofNullable(table.suspension()).filter(PipelineTable.Suspension::own);
        RootCause.CauseState state =
                suspension.isPresent() ? RootCause.CauseState.SUSPENDED : RootCause.CauseState.FAILING;
        return Optional.ofNullable(table.failure())
                .filter(PipelineTable.Failure::own)
                .map(failure -> new RootCause(
                        name,
                        state,
                        failure.since(),
                        plain(failure.message()),
                        plain(failure.queryId()),
                        List.of(name)))
                .or(() -> suspension.map(own -> new RootCause(name, state, own.since(), null, null, List.of(name))));
    }

    private static RootCause notGranted(TableName table) {
        String name = table.toString();
        return new RootCause(name, RootCause.CauseState.NOT_GRANTED, null, null, null, List.of(name));
    }

    private static @Nullable String plain(@Nullable String text) {
        return text == null || text.isBlank() ? null : Phrases.oneLine(text, LONGEST_MESSAGE);
    }
}
