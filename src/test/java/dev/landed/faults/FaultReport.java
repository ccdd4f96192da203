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
record FaultReport(long seed, Saboteur.Played played, Audits audits) {

    boolean passed() {
        return audits.passed();
    }

    @Override
    public String toString() {
        return Stream.of(
                        faults(),
                        events(audits.store()),
                        deliveries(audits.kafka(), audits.webhook()),
                        slow(audits.slow()),
                        rows(audits.rows()),
                        jobs(),
                        deadlines(audits.deadlines(), audits.recoveries()),
                        intervals(audits.intervals()),
                        takeovers("Until the standby leads", Replicas.Handover::untilLeading),
                        takeovers("Until it has logged in and polls", Replicas.Handover::untilPolling),
                        operator(audits.operator().complaints()),
                        List.of(passed() ? "Passed." : "FAILED."))
                .map(lines -> String.join("\n", lines))
                .collect(joining("\n\n"));
    }

    private List<String> faults() {
        List<FaultKind> faults = played.faults();
        List<String> lines = new ArrayList<>();
        lines.add(row("Faults, with seed " + seed + ", in " + played.took().toSeconds() + " s", faults.size()));
        faults.stream()
                .distinct()
                .sorted()
                .forEach(kind -> lines.add(row("  " + kind, Collections.frequency(faults, kind))));
        lines.add(row("Starts whose answer was dropped", audits.lostStarts()));
        return lines;
    }

    private List<String> events(StoreAudit store) {
        return List.of(
                row("Refreshes committed", audits.commits()),
                row("Events stored", store.events()),
                row("  naming a version never committed", store.early()),
                row("  stepping back to an older version", store.stepsBack()),
                row("  skipping or reusing a sequence", store.gaps()),
                row("States with two ids", store.statesWithTwoIds()),
                row("Newest states without an event", store.unannounced()));
    }

    private static List<String> deliveries(DeliveryAudit kafka, DeliveryAudit webhook) {
        return List.of(
                row("Deliveries", "Kafka", "webhook"),
                row("  arrived", kafka.arrived(), webhook.arrived()),
                row("  lost", kafka.lost(), webhook.lost()),
                row("  out of order", kafka.outOfOrder(), webhook.outOfOrder()),
                row("  unlike any stored event", kafka.unknown(), webhook.unknown()),
                row("  repeats", kafka.repeats(), webhook.repeats()),
                row("  repeats after a later event", kafka.lateRepeats(), webhook.lateRepeats()));
    }

    private static List<String> slow(LatestAudit slow) {
        return List.of(
                row("Arrivals at the slow subscriber", slow.arrived()),
                row("  events skipped for a newer one", slow.skipped()),
                row("  subjects left without their newest event", slow.behind()),
                row("  unlike any stored event", slow.unknown()),
                row("  longest wait of a subject", seconds(slow.waits().longest())),
                row("  most turns of another subject in one wait", slow.waits().mostOvertaken()));
    }

    private static List<String> rows(RowsAudit rows) {
        return List.of(
                row("Refreshes with a bad row", rows.badRefreshes()),
                row("Events of checked tables", rows.events()),
                row("  with a bad row at as_of", rows.onBadRows()),
                row("  unchecked", rows.unchecked()),
                row("Good newest states without an event", rows.unannounced()));
    }

    private List<String> jobs() {
        return List.of(
                ofJobs("Jobs", audit -> audit.job().name()),
                ofJobs("  attempts done", JobAudit::executions),
                ofJobs("  started twice", JobAudit::startedTwice),
                ofJobs("  overlapping", JobAudit::overlaps),
                ofJobs("  out of order", JobAudit::outOfOrder),
                ofJobs("  before their prerequisite", JobAudit::tooSoon),
                ofJobs("  unlike the store's record", JobAudit::misrecorded),
                ofJobs("  events owed a success", JobAudit::unfinished),
                ofJobs(
                        "  longest wait of a subject",
                        audit -> seconds(audit.waits().longest())),
                ofJobs(
                        "  most turns of another subject in one wait",
                        audit -> audit.takesTurns() ? audit.waits().mostOvertaken() : ""));
    }

    private String ofJobs(String label, Function<JobAudit, Object> cell) {
        return row(label, audits.jobs().stream().map(cell).toArray());
    }

    private static List<String> deadlines(DeadlineAudit deadlines, RecoveryAudit recoveries) {
        return List.of(
                row("Deadlines", deadlines.ticks()),
                row("  missed", deadlines.missed()),
                row("  missed with no alert", deadlines.untold()),
                row("  met, with an alert", deadlines.falseAlarms()),
                row("Alerts of any problem", deadlines.alerts()),
                row("  with no recovery", deadlines.leftOpen()),
                row("  closed without being open", recoveries.unopened()),
                row("  recovered before it was true", recoveries.untrue()));
    }

    private static List<String> intervals(IntervalAudit audit) {
        return List.of(
                row("Intervals of the table with late rows", audit.intervals()),
                row("  backfilled", audit.backfilled()),
                row("  restated events", audit.restated()),
                row("  never done", audit.skipped()),
                row("  left with rows missing", audit.wrong()),
                row("  run again with no change", audit.needless()));
    }

    private static List<String> operator(List<String> complaints) {
        List<String> lines = new ArrayList<>(List.of(row("Wrong in status or metrics at the end", complaints.size())));
        complaints.forEach(complaint -> lines.add("  " + complaint));
        return lines;
    }

    private List<String> takeovers(String title, Function<Replicas.Handover, Duration> measure) {
        Map<String, List<Duration>> times = new TreeMap<>();
        played.takeovers()
                .forEach(one -> times.computeIfAbsent(label(one), key -> new ArrayList<>())
                        .add(measure.apply(one.took())));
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
