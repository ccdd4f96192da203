package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.store.Pauses;
import dev.landed.testing.InAWorld;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheus.PrometheusConfig;
import io.micrometer.prometheus.PrometheusMeterRegistry;
import java.util.Collections;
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

    @Test
    @SuppressWarnings("deprecation") // It is the registry that Quarkus uses.
    void aScrapeThatOverlapsARefreshHasEverySeriesWithItsNewValue() {
        world.configure("triggers: {t: {tables: [db.s.t]}}");
        PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Gauges gauges = new Gauges(world.store(), world::config, world.clock, prometheus);
        gauges.refresh();
        var whole = Collections.list(prometheus.getPrometheusRegistry().metricFamilySamples());

        var scrape = prometheus.getPrometheusRegistry().metricFamilySamples();
        world.actions().pause(Pauses.Kind.SUBSCRIBER, "console", null, null, "ana");
        gauges.refresh();

        assertThat(Collections.list(scrape)).hasSameSizeAs(whole);
        assertThat(prometheus.scrape()).contains("landed_subscriber_paused{subscriber=\"console\",} 1.0");
    }

    private List<String> values(String label) {
        return meters.getMeters().stream()
                .map(meter -> meter.getId().getTag(label))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
