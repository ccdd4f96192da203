package dev.landed.snowflake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides one database's round of refresh history into the fewest statements that should each fit the limit on rows.
 * A result that reaches the limit is thrown away, so it pays to estimate the rows from the tables' target lags first.
 */
final class HistoryPlan {
    /** The rest of the row limit is room for manual refreshes. */
    static final double SHARE_OF_ROW_LIMIT = 0.95;

    private static final Duration UNKNOWN_PERIOD = Duration.ofHours(1);

    private final double rowsPerStatement;

    /** A table whose rows a statement may return. {@code after} is null if they are of no interest. */
    private record Source(
            TableName table,
            String plainName,
            double rowsPerSecond,
            @Nullable Instant after) {
        boolean askedBefore(Instant end) {
            return after != null && after.isBefore(end);
        }
    }

    /** The tables under one prefix, read in so many equal slices of time. */
    private record Part(List<Source> asked, String prefix, Instant start, Instant end, long slices) {
        Stream<HistoryQuery> queries() {
            Map<TableName, Instant> after =
                    asked.stream().collect(toMap(Source::table, source -> requireNonNull(source.after())));
            Duration slice = Duration.between(start, end).dividedBy(slices);
            return LongStream.range(0, slices)
                    .mapToObj(i -> new HistoryQuery(
                            after,
                            prefix,
                            start.plus(slice.multipliedBy(i)),
                            i == slices - 1 ? end : start.plus(slice.multipliedBy(i + 1))));
        }
    }

    /** @param rowsPerStatement how many of the estimated rows one statement can return */
    HistoryPlan(double rowsPerStatement) {
        this.rowsPerStatement = SHARE_OF_ROW_LIMIT * rowsPerStatement;
    }

    /** The statements for a request about one database. */
    List<HistoryQuery> of(HistoryRequest request, Instant oldestKept) {
        List<Source> sources = sources(request);
        Instant end = request.through();
        HistoryQuery plainest = HistoryQuery.of(request.after(), oldestKept);
        if (slices(under(plainest.prefix(), sources), Duration.between(plainest.start(), end)) == 1) {
            return List.of(plainest);
        }
        List<Part> whole = cheapest(sources, oldestKept, end);
        // A few slow tables reach far back. Asking for them by name avoids reading the quick tables' rows that far
        // back.
        Instant recent = Collections.max(List.of(oldestKept, whereMostBegin(request)));
        List<Part> divided = new ArrayList<>(cheapest(sources, oldestKept, recent));
        divided.addAll(cheapest(sources, recent, end));
        return (statements(divided) < statements(whole) ? divided : whole)
                .stream().flatMap(Part::queries).toList();
    }

    /** Reads these tables together, or by the next character of their names if that takes fewer statements. */
    private List<Part> cheapest(List<Source> sources, Instant floor, Instant end) {
        List<Source> asked =
                sources.stream().filter(source -> source.askedBefore(end)).toList();
        if (asked.isEmpty() || !floor.isBefore(end)) {
            return List.of();
        }
        String prefix = HistoryQuery.commonPrefix(asked.stream().map(Source::plainName));
        List<Source> returned =
                asked.size() == 1 && HistoryQuery.canBeNamed(asked.get(0).table()) ? asked : under(prefix, sources);
        Instant start = Collections.max(List.of(
                floor,
                asked.stream()
                        .map(source -> requireNonNull(source.after()))
                        .min(Comparator.naturalOrder())
                        .orElseThrow()));
        long slices = slices(returned, Duration.between(start, end));
        // If no slice is short enough and no name can divide it, the reader finds out what fits.
        List<Part> together = List.of(new Part(asked, prefix, start, end, Math.max(1, slices)));
        // A name that is the whole prefix would be asked for again with all the others.
        if (slices == 1
                || asked.stream()
                        .anyMatch(source -> source.plainName().equals(prefix)
                                && (asked.size() == 1 || !HistoryQuery.canBeNamed(source.table())))) {
            return together;
        }
        List<Part> byName = returned.stream()
                .collect(groupingBy(
                        source -> HistoryQuery.firstCharacters(source.plainName(), prefix.length() + 1),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(group -> cheapest(group, floor, end).stream())
                .toList();
        return slices == 0 || statements(byName) < slices ? byName : together;
    }

    /** Tables refresh at the same moments, so a slice may hold one row more of each than its average. Zero if none is short enough. */
    private long slices(List<Source> returned, Duration span) {
        double room = rowsPerStatement - returned.size();
        double rows = returned.stream().mapToDouble(Source::rowsPerSecond).sum() * (double) span.toSeconds();
        return room < 1 ? 0 : Math.max(1, (long) Math.ceil(rows / room));
    }

    private static List<Source> under(String prefix, List<Source> sources) {
        return sources.stream()
                .filter(source -> source.plainName().startsWith(prefix))
                .toList();
    }

    private static long statements(List<Part> parts) {
        return parts.stream().mapToLong(Part::slices).sum();
    }

    /** A little before the median of the times that the tables are read from. */
    private static Instant whereMostBegin(HistoryRequest request) {
        List<Instant> starts = request.after().values().stream().sorted().toList();
        Instant median = starts.get(starts.size() / 2);
        return median.minus(Duration.between(median, request.through()).dividedBy(20));
    }

    private static List<Source> sources(HistoryRequest request) {
        // A table with no lag of its own refreshes when one that reads it does, which may be the quickest of all.
        Duration quickest = request.listed().stream()
                .flatMap(table -> table.refreshPeriod().stream())
                .min(Comparator.naturalOrder())
                .orElse(UNKNOWN_PERIOD);
        Map<TableName, Duration> periods = new HashMap<>();
        request.after().keySet().forEach(table -> periods.put(table, quickest));
        request.listed().stream()
                .filter(table -> !table.suspended() || periods.containsKey(table.name()))
                .forEach(
                        table -> periods.put(table.name(), table.refreshPeriod().orElse(quickest)));
        return periods.entrySet().stream()
                .map(table -> new Source(
                        table.getKey(),
                        HistoryQuery.plainPart(table.getKey()),
                        1.0 / (double) table.getValue().toSeconds(),
                        request.after().get(table.getKey())))
                .toList();
    }
}
