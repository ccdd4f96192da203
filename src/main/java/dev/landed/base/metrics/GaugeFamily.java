package dev.landed.base.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The series of one gauge. A series stays registered while its value changes: a scrape that is under way would miss one
 * that was registered anew, and the gap would restart the clock of an alert rule.
 */
public final class GaugeFamily {
    private final MultiGauge series;
    private final Map<Tags, Number> values = new ConcurrentHashMap<>();

    public GaugeFamily(String name, String help, MeterRegistry meters) {
        series = MultiGauge.builder(name).description(help).register(meters);
    }

    /** Gives it these series, and no others. */
    void set(Map<Tags, Number> latest) {
        values.putAll(latest);
        series.register(latest.keySet().stream()
                .<MultiGauge.Row<?>>map(tags -> MultiGauge.Row.of(tags, () -> values.getOrDefault(tags, Double.NaN)))
                .toList());
        values.keySet().retainAll(latest.keySet());
    }
}
