package dev.landed.base.metrics;

import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of all gauges at one time, to which each feature adds its own. */
public final class Sample {

    private final Instant now;
    private final BiFunction<String, String, GaugeFamily> families;

    private final Map<String, Set<String>> labelsInUse = new HashMap<>();

    /** @param families finds or makes a gauge, given its name and its help */
    public Sample(Instant now, BiFunction<String, String, GaugeFamily> families) {

        this.now = now;
        this.families = families;
    }

    /** The seconds since then, or 0 if there is no such time. */
    public double age(@Nullable Instant since) {
        return since == null ? 0 : Math.max(0, Duration.between(since, now).toMillis()) / 1000.0;
    }

    /** Gives a gauge one series for each item, and no others. */
    public <T> void set(
            String name, String help, Collection<T> items, Function<T, Tags> tags, Function<T, Number> value) {
        Map<Tags, Number> series = new HashMap<>();
        items.forEach(item -> series.put(tags.apply(item), value.apply(item)));
        families.apply(name, help).set(series);
    }

    /** Says which values a label can still have. Counters and timers with any other value are then removed. */
    public void inUse(String label, Collection<String> values) {
        labelsInUse.put(label, Set.copyOf(values));
    }

    public Map<String, Set<String>> labelsInUse() {
        return labelsInUse;
    }
}
