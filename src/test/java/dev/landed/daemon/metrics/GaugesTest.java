package dev.landed.daemon.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.InAWorld;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class GaugesTest extends InAWorld {
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

    @Test
    void theSeriesOfNamesThatAreGoneAreRemoved() {
        world.snowflake.create("db.s.t").refresh();
        world.configure("triggers: {old: {tables: [db.s.t]}}");
        Gauges gauges = new Gauges(world.store(), world::config, world.clock, meters);
        gauges.refresh();
        assertThat(values("trigger")).containsExactly("old");
        String scope = values("scope").get(0);

        world.configure("triggers: {renamed: {tables: [db.s.t]}}").read();
        List.of("old", "renamed").forEach(name -> meters.counter("landed.events", "trigger", name));
        List.of("GONE.S", scope).forEach(name -> meters.timer("landed.reads", "scope", name));
        List.of("gone", "console").forEach(name -> meters.timer("landed.attempts", "subscriber", name));
        gauges.refresh();
        assertThat(values("subscriber"))
                .as("a name may be too new for one sample")
                .contains("gone");
        gauges.refresh();

        assertThat(values("trigger")).containsExactly("renamed");
        assertThat(values("scope")).containsExactly(scope);
        assertThat(values("subscriber")).containsExactly("console");
        assertThat(meters.find("landed.events").counters()).hasSize(1);
    }

    private List<String> values(String label) {
        return meters.getMeters().stream()
                .map(meter -> meter.getId().getTag(label))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
