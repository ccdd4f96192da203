package dev.landed.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.testing.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a job did of a trigger's minutes, against the rows themselves. Rows are only ever added, so a count tells them apart.
 *
 * @param skipped intervals that the job never did
 * @param wrong those whose last success read fewer rows than they have now
 * @param needless events that repeat an interval whose rows had not changed
 */
record IntervalAudit(int intervals, int backfilled, int restated, int skipped, int wrong, int needless) {

    /** The simulator may date a commit this much after its clock. */
    private static final Duration COMMIT_SLACK = Duration.ofMillis(3);

    record Sale(Instant soldAt, Instant committed) {}

    /** It judges the minutes from {@code first} that had ended by {@code end}. Events are oldest first. */
    static IntervalAudit of(List<Envelope> events, List<Execution> done, List<Sale> sales, Instant first, Instant end) {
        Map<String, Instant> succeeded = done.stream()
                .filter(Execution::succeeded)
                .collect(toMap(Execution::event, Execution::end, (one, again) -> again));
        Map<Instant, List<Envelope>> byMinute =
                events.stream().collect(groupingBy(event -> time(event, "/data/interval/start")));
        List<Instant> minutes = Stream.iterate(
                        first, minute -> !minute.plusSeconds(60).isAfter(end), minute -> minute.plusSeconds(60))
                .toList();
        int skipped = 0;
        int wrong = 0;
        int needless = 0;
        for (Instant minute : minutes) {
            List<Envelope> own = byMinute.getOrDefault(minute, List.of());
            Optional<Envelope> last = own.stream()
                    .filter(event -> succeeded.containsKey(event.id()))
                    .max(Comparator.comparing(event -> succeeded.get(event.id())));
            skipped += last.isEmpty() ? 1 : 0;
            wrong += last.filter(event -> count(sales, minute, asOf(event)) < count(sales, minute, Instant.MAX))
                            .isPresent()
                    ? 1
                    : 0;
            for (int i = 1; i < own.size(); i++) {
                needless += count(sales, minute, asOf(own.get(i)))
                                == count(sales, minute, asOf(own.get(i - 1)).minus(COMMIT_SLACK))
                        ? 1
                        : 0;
            }
        }
        return new IntervalAudit(
                minutes.size(),
                withReason("backfill", events),
                withReason("restated", events),
                skipped,
                wrong,
                needless);
    }

    boolean passed() {
        return skipped + wrong + needless == 0;
    }

    private static long count(List<Sale> sales, Instant minute, Instant asOf) {
        return sales.stream()
                .filter(sale -> sale.soldAt().truncatedTo(ChronoUnit.MINUTES).equals(minute)
                        && !sale.committed().isAfter(asOf))
                .count();
    }

    private static int withReason(String reason, List<Envelope> events) {
        return (int) events.stream()
                .filter(event -> event.json().at("/data/reason").asText().equals(reason))
                .count();
    }

    private static Instant asOf(Envelope event) {
        return time(event, "/data/as_of");
    }

    private static Instant time(Envelope event, String pointer) {
        return Instant.parse(event.json().at(pointer).asText());
    }
}
