package dev.landed.poll;

import dev.landed.base.metrics.Sample;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Snapshot;
import io.micrometer.core.instrument.Tags;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Whether Snowflake answers: the reads of each scope, and refresh history. */
public final class ScopeGauges {
    private ScopeGauges() {}

    public static void report(Snapshot snapshot, Sample sample) {
        List<Scopes.LastRead> reads = new Scopes(snapshot.tx()).all();
        sample.set(
                "landed.scope.read.age.seconds",
                "Time since a scope's last complete read",
                reads,
                read -> Tags.of("scope", read.scope()),
                read -> sample.age(read.at()));
        Set<String> failing = snapshot.open(ProblemKind.UNREACHABLE).keySet();
        Set<String> scopes = new HashSet<>(failing);
        reads.forEach(read -> scopes.add(read.scope()));
        sample.inUse("scope", scopes);
        sample.set(
                "landed.scope.up",
                "Whether a scope's last read was complete",
                scopes,
                scope -> Tags.of("scope", scope),
                scope -> failing.contains(scope) ? 0 : 1);
        sample.set(
                "landed.history.up",
                "Whether the last round of refresh history could answer",
                List.of(snapshot.open(ProblemKind.HISTORY_FAILING).keySet()),
                none -> Tags.empty(),
                failed -> failed.isEmpty() ? 1 : 0);
    }
}
