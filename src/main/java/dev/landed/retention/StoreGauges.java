package dev.landed.retention;

import dev.landed.base.metrics.Sample;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Snapshot;
import io.micrometer.core.instrument.Tags;
import java.util.List;

/** Whether the store has room for its retention. */
public final class StoreGauges {
    private StoreGauges() {}

    public static void report(Snapshot snapshot, Sample sample) {
        sample.set(
                "landed.store.short.of.space",
                "Whether store.max-size or a full disk makes finished events go before their retention is over",
                List.of(snapshot.open(ProblemKind.STORE_SHORT_OF_SPACE).keySet()),
                none -> Tags.empty(),
                faults -> faults.isEmpty() ? 0 : 1);
    }
}
