package dev.landed.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What each replica shows once the faults are over. A complaint is anything but a healthy daemon with no work left. */
record OperatorAudit(List<String> complaints) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static final List<String> ALL_ONE =
            List.of("landed_store_up", "landed_scope_up", "landed_subscriber_up", "landed_job_up");
    static final List<String> ALL_ZERO = List.of(
            "landed_deliveries_pending",
            "landed_deliveries_parked",
            "landed_runs",
            "landed_job_failed_subjects",
            "landed_late_subjects",
            "landed_alerts",
            "landed_incidents");

    /** One replica's answers to {@code /api/v1/status} and {@code /q/metrics}. */
    record Shown(String status, String metrics) {
        static Shown by(DaemonProcess replica) {
            return new Shown(
                    replica.get("/api/v1/status").body(),
                    replica.get("/q/metrics").body());
        }

        private JsonNode json() {
            try {
                return JSON.readTree(status);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private Stream<String> series(String metric) {
            return metrics.lines().filter(line -> line.startsWith(metric + " ") || line.startsWith(metric + "{"));
        }
    }

    static OperatorAudit of(List<Shown> replicas) {
        List<String> complaints = new ArrayList<>();
        for (Shown replica : replicas) {
            JsonNode status = replica.json();
            if (!status.path("severity").asText().equals("ok")
                    || !status.path("faults").isEmpty()) {
                complaints.add("The status is " + status);
            }
            if (Stream.of("pending", "waiting", "active")
                    .flatMap(field -> Stream.of("subscribers", "jobs")
                            .flatMap(list -> status.path(list).findValues(field).stream()))
                    .anyMatch(count -> count.asInt() > 0)) {
                complaints.add("The status has work left: " + status.path("subscribers") + status.path("jobs"));
            }
            ALL_ONE.forEach(metric -> complaints.addAll(otherThan(1, metric, replica)));
            ALL_ZERO.forEach(metric -> complaints.addAll(otherThan(0, metric, replica)));
        }
        List<String> named = replicas.stream()
                .map(replica -> replica.json().at("/knowledge/leader").asText())
                .distinct()
                .toList();
        if (named.size() != 1 || named.contains("")) {
            complaints.add("The replicas name these leaders: " + named);
        }
        long leading = replicas.stream()
                .flatMap(replica -> replica.series("landed_leader"))
                .filter(line -> value(line) == 1)
                .count();
        if (leading != 1) {
            complaints.add("landed_leader is 1 on " + leading + " replicas");
        }
        return new OperatorAudit(complaints);
    }

    boolean passed() {
        return complaints.isEmpty();
    }

    private static List<String> otherThan(int expected, String metric, Shown replica) {
        return replica.series(metric).findAny().isEmpty()
                ? List.of(metric + " is missing")
                : replica.series(metric).filter(line -> value(line) != expected).toList();
    }

    private static double value(String line) {
        return Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1));
    }
}
