package dev.landed.base.metrics;

import static java.util.stream.Collectors.toSet;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.Map;
import java.util.Set;

/** Removes the counters and timers of triggers, scopes, subscribers and jobs that are gone, which would stay for ever. */
public final class StaleSeries {
    private final MeterRegistry meters;

    /** A new name can be counted just before a sample knows of it, so a series must be stale twice running. */
    private Set<Meter.Id> staleBefore = Set.of();

    public StaleSeries(MeterRegistry meters) {
        this.meters = meters;
    }

    /** Removes the series that have a label whose value is not {@code inUse} any more. */
    public void remove(Map<String, Set<String>> inUse) {
        Set<Meter.Id> stale = meters.getMeters().stream()
                .map(Meter::getId)
                .filter(id -> id.getName().startsWith("landed.") && id.getType() != Meter.Type.GAUGE)
                .filter(id -> id.getTags().stream().anyMatch(tag -> isGone(tag, inUse)))
                .collect(toSet());
        stale.stream().filter(staleBefore::contains).forEach(meters::remove);
        staleBefore = stale;
    }

    private static boolean isGone(Tag tag, Map<String, Set<String>> inUse) {
        Set<String> values = inUse.get(tag.getKey());
        return values != null && !tag.getValue().isEmpty() && !values.contains(tag.getValue());
    }
}
