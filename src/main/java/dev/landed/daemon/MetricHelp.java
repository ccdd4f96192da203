package dev.landed.daemon;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import jakarta.inject.Singleton;
import java.util.Map;

/** The help of the counters and timers, which are made by name wherever there is something to count. */
@Singleton
final class MetricHelp implements MeterFilter {
    private static final Map<String, String> HELP = Map.of(
            "landed.events",
            "Events that this replica made",
            "landed.reads",
            "Reads of a scope, and how long they took",
            "landed.attempts",
            "Attempts to deliver an event, and how long they took",
            "landed.runs.ended",
            "Runs that ended on this replica",
            "landed.checks",
            "Checks that ran, by their outcome",
            "landed.check.rounds",
            "Rounds of checks, and how long each kept its event waiting",
            "landed.deadlines.missed",
            "Deadlines that this replica found missed",
            "landed.history.rounds",
            "Rounds of refresh history, each of which may wake the warehouse");

    @Override
    public Meter.Id map(Meter.Id id) {
        String help = HELP.get(id.getName());
        return help == null
                ? id
                : new Meter.Id(id.getName(), Tags.of(id.getTags()), id.getBaseUnit(), help, id.getType());
    }
}
