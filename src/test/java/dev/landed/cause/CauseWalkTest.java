package dev.landed.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.problem.RootCause;
import dev.landed.snowflake.PipelineTable;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CauseWalkTest {
    private static final PipelineTable.Suspension BY_HAND = new PipelineTable.Suspension("USER_SUSPENDED", null);
    private static final PipelineTable.Suspension INHERITED =
            new PipelineTable.Suspension("UPSTREAM_USER_SUSPENDED", null);

    private final Map<TableName, PipelineTable> pipelines = new HashMap<>();

    @Test
    void theHighestTableWithAReasonOfItsOwnIsTheCause() {
        table("top", null);
        table("high", BY_HAND, "top");
        table("middle", BY_HAND, "high");
        table("side", BY_HAND);
        table("low", INHERITED, "side", "hidden", "middle");

        assertThat(path("low")).containsExactly("D.S.HIGH", "D.S.MIDDLE", "D.S.LOW");
        assertThat(path("top")).isEmpty();
    }

    @Test
    void troubleAcrossARefreshBoundaryIsNoCause() {
        table("high", BY_HAND);
        add("low", List.of(new PipelineTable.Upstream(name("high"), true)), List.of(), null);

        assertThat(path("low")).isEmpty();
    }

    @Test
    void aDownstreamTableStandsStillOnlyIfAllItsReadersDo() {
        add("lazy", List.of(), List.of(name("one"), name("two")), null);
        table("one", BY_HAND, "lazy");
        table("two", null, "lazy");
        assertThat(path("lazy")).isEmpty();

        table("two", BY_HAND, "lazy");
        assertThat(path("lazy")).containsExactly("D.S.ONE", "D.S.LAZY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RG_REPLICA", "FG_REPLICA", "UPSTREAM_FG_REPLICA"})
    void aReplicaEndsTheWalkAndIsNotBlamed(String reason) {
        table("high", BY_HAND);
        table("replica", new PipelineTable.Suspension(reason, null), "high", "hidden");
        table("low", BY_HAND, "replica");

        assertThat(path("low")).containsExactly("D.S.LOW");
        assertThat(path("replica")).isEmpty();
    }

    @Test
    void aTableWithNoSchedulerEndsTheWalkAndExplainsOnlyItself() {
        table("high", BY_HAND);
        failingWithNoScheduler("manual", "high");
        table("low", BY_HAND, "manual");

        assertThat(path("low")).containsExactly("D.S.LOW");
        assertThat(path("manual")).containsExactly("D.S.MANUAL");
    }

    @Test
    void aDownstreamTableIsNotPulledByAReplicaOrATableWithNoScheduler() {
        add("lazy", List.of(), List.of(name("manual"), name("replica"), name("scheduled")), null);
        failingWithNoScheduler("manual", "lazy");
        table("replica", new PipelineTable.Suspension("RG_REPLICA", null), "lazy");
        table("scheduled", BY_HAND, "lazy");

        assertThat(path("lazy")).containsExactly("D.S.SCHEDULED", "D.S.LAZY");
    }

    @Test
    void aCycleEnds() {
        table("one", INHERITED, "two");
        table("two", INHERITED, "one");

        assertThat(path("one")).isEmpty();
    }

    private List<String> path(String table) {
        return new CauseWalk(pipelines)
                .causeOf(name(table))
                .map(RootCause::path)
                .orElse(List.of());
    }

    private void table(String table, PipelineTable.Suspension suspension, String... inputs) {
        add(
                table,
                Stream.of(inputs)
                        .map(input -> new PipelineTable.Upstream(name(input), false))
                        .toList(),
                List.of(),
                suspension);
    }

    private void failingWithNoScheduler(String table, String input) {
        var inputs = List.of(new PipelineTable.Upstream(name(input), false));
        var failure = new PipelineTable.Failure(true, Instant.EPOCH, "FAILED", "002003", "Gone", "q");
        pipelines.put(name(table), new PipelineTable(name(table), inputs, false, List.of(), true, null, null, failure));
    }

    private void add(
            String table,
            List<PipelineTable.Upstream> inputs,
            List<TableName> pulledBy,
            PipelineTable.Suspension suspension) {
        pipelines.put(
                name(table),
                new PipelineTable(name(table), inputs, !pulledBy.isEmpty(), pulledBy, false, null, suspension, null));
    }

    private static TableName name(String table) {
        return TableName.parse("d.s." + table);
    }
}
