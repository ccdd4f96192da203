package dev.landed.doctor;

import dev.landed.snowflake.SucceededRefresh;
import dev.landed.snowflake.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What SHOW, the commit token and refresh history said of one table while the probe ran. */
final class Trace {
    private final Instant start;
    private final @Nullable Duration lag;

    /** Each new data timestamp, and when it was first seen. */
    private final Map<Instant, Instant> shown = new HashMap<>();

    private final Map<Instant, Instant> recorded = new HashMap<>();
    private final Set<TableState> tokens = new HashSet<>();
    private List<SucceededRefresh> history = List.of();
    private boolean historyTrailed;

    /** @param start refreshes of data older than this are ignored, except to tell whether the table was written to */
    Trace(Instant start, @Nullable Duration lag) {
        this.start = start;
        this.lag = lag;
    }

    void sawInShow(Instant dataTimestamp, Instant now) {
        if (dataTimestamp.isAfter(start)) {
            shown.putIfAbsent(dataTimestamp, now);
        }
    }

    void sawToken(TableState token) {
        tokens.add(token);
    }

    /** To be called after {@link #sawInShow}: a row that is missing then is late, not merely not yet written. */
    void sawHistory(List<SucceededRefresh> rows, Instant now) {
        history = rows;
        rows.forEach(row -> recorded.putIfAbsent(row.dataTimestamp(), now));
        historyTrailed |= !recorded.keySet().containsAll(shown.keySet());
    }

    @Nullable
    Duration lag() {
        return lag;
    }

    Optional<Boolean> showMovesOnNoData() {
        List<Instant> idle = idleRefreshes();
        if (idle.stream().anyMatch(shown::containsKey)) {
            return Optional.of(true);
        }
        // One may have landed between the last SHOW and the last read of the history.
        return idle.size() < 2 ? Optional.empty() : Optional.of(false);
    }

    Optional<Boolean> historyLagsShow() {
        return shown.isEmpty() ? Optional.empty() : Optional.of(historyTrailed);
    }

    Duration longestHistoryLag(Instant end) {
        return shown.entrySet().stream()
                .map(seen -> Duration.between(seen.getValue(), recorded.getOrDefault(seen.getKey(), end)))
                .reduce(Duration.ZERO, (a, b) -> a.compareTo(b) > 0 ? a : b);
    }

    /** Only a table that nothing wrote to can tell. A refresh that SHOW has and history lacks may have written. */
    Optional<Boolean> tokenMovesOnNoData() {
        if (tokens.isEmpty() || idleRefreshes().size() < 2) {
            return Optional.empty();
        }
        if (tokens.size() == 1) {
            return Optional.of(false);
        }
        boolean idle = history.stream().allMatch(SucceededRefresh::noData)
                && recorded.keySet().containsAll(shown.keySet());
        return idle ? Optional.of(true) : Optional.empty();
    }

    Optional<Boolean> onAGrid() {
        List<Long> gaps = gapsInMillis();
        if (gaps.size() < 2) {
            return Optional.empty();
        }
        long period = Math.max(1, Collections.min(gaps));
        return Optional.of(gaps.stream()
                .allMatch(gap -> Math.abs(Math.IEEEremainder((double) gap, (double) period)) <= period / 100.0));
    }

    Duration shortestGap() {
        return Duration.ofMillis(Collections.min(gapsInMillis()));
    }

    private List<Instant> idleRefreshes() {
        return history.stream()
                .filter(SucceededRefresh::noData)
                .map(SucceededRefresh::dataTimestamp)
                .filter(start::isBefore)
                .toList();
    }

    private List<Long> gapsInMillis() {
        List<Instant> times = Stream.concat(shown.keySet().stream(), recorded.keySet().stream())
                .filter(start::isBefore)
                .distinct()
                .sorted()
                .toList();
        return IntStream.range(1, times.size())
                .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)).toMillis())
                .toList();
    }
}
