package dev.landed.faults;

import static java.util.stream.Collectors.joining;

import dev.landed.faults.Saboteur.Takeover;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures of one run. */
record FaultReport(
        long seed,
        Duration took,
        List<FaultKind> faults,
        List<Takeover> takeovers,
        int commits,
        StoreAudit store,
        DeliveryAudit kafka,
        DeliveryAudit webhook) {

    boolean passed() {
        return store.passed() && kafka.passed() && webhook.passed();
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add(row("Faults, with seed " + seed + ", in " + took.toSeconds() + " s", faults.size()));
        faults.stream()
                .distinct()
                .sorted()
                .forEach(kind -> lines.add(row("  " + kind, Collections.frequency(faults, kind))));
        lines.add("");
        lines.add(row("Refreshes committed", commits));
        lines.add(row("Events stored", store.events()));
        lines.add(row("  naming a version never committed", store.early()));
        lines.add(row("  stepping back to an older version", store.stepsBack()));
        lines.add(row("  skipping or reusing a sequence", store.gaps()));
        lines.add(row("States with two ids", store.statesWithTwoIds()));
        lines.add(row("Newest states without an event", store.unannounced()));
        lines.add("");
        lines.add(row("Deliveries", "Kafka", "webhook"));
        lines.add(row("  arrived", kafka.arrived(), webhook.arrived()));
        lines.add(row("  lost", kafka.lost(), webhook.lost()));
        lines.add(row("  out of order", kafka.outOfOrder(), webhook.outOfOrder()));
        lines.add(row("  unlike any stored event", kafka.unknown(), webhook.unknown()));
        lines.add(row("  repeats", kafka.repeats(), webhook.repeats()));
        lines.add(row("  repeats after a later event", kafka.lateRepeats(), webhook.lateRepeats()));
        lines.add("");
        lines.addAll(takeovers("Until the standby leads", Replicas.Handover::untilLeading));
        lines.add("");
        lines.addAll(takeovers("Until it has logged in and polls", Replicas.Handover::untilPolling));
        lines.add("");
        lines.add(passed() ? "Passed." : "FAILED.");
        return String.join("\n", lines);
    }

    private List<String> takeovers(String title, Function<Replicas.Handover, Duration> measure) {
        Map<String, List<Duration>> times = new TreeMap<>();
        takeovers.forEach(one ->
                times.computeIfAbsent(label(one), key -> new ArrayList<>()).add(measure.apply(one.took())));
        List<String> lines = new ArrayList<>(List.of(row(title, "count", "median", "longest")));
        times.forEach(
                (label, all) -> lines.add(spread(label, all.stream().sorted().toList())));
        return lines;
    }

    private static String label(Takeover takeover) {
        return "  " + takeover.cause() + (takeover.metDatabaseFault() ? ", database fault too" : "");
    }

    private static String spread(String label, List<Duration> sorted) {
        int count = sorted.size();
        Duration median =
                sorted.get((count - 1) / 2).plus(sorted.get(count / 2)).dividedBy(2);
        return row(label, count, seconds(median), seconds(sorted.get(count - 1)));
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    private static String row(String label, Object... cells) {
        return Stream.of(cells).map("%9s"::formatted).collect(joining("", "%-52s".formatted(label), ""));
    }
}
