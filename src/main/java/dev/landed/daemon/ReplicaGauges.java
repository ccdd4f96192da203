package dev.landed.daemon;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.BooleanSupplier;

/** The metrics that describe this replica, and not the store that all share. */
final class ReplicaGauges {
    private ReplicaGauges() {}

    static void register(Replica replica, LiveConfig config, Gauges gauges, MeterRegistry meters) {
        flag(meters, "landed.leader", "Whether this replica leads", replica::leading);
        flag(
                meters,
                "landed.config.valid",
                "Whether the last edit of the configuration was applied",
                () -> config.problems().isEmpty());
        flag(meters, "landed.store.up", "Whether this replica can read and write the store", gauges::storeUp);
        FunctionCounter.builder("landed.statements", replica, Replica::statements)
                .description("Statements sent to Snowflake")
                .register(meters);
    }

    private static void flag(MeterRegistry meters, String name, String help, BooleanSupplier value) {
        Gauge.builder(name, () -> value.getAsBoolean() ? 1 : 0)
                .description(help)
                .register(meters);
    }
}
