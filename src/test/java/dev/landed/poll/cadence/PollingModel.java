package dev.landed.poll.cadence;

import dev.landed.poll.cadence.RefreshWorkload.Refresh;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;

/** Runs a cadence against known refreshes on a fake clock. Times are seconds from the start of the run. */
final class PollingModel {
    private static final Instant START = Instant.parse("2026-05-07T10:00:00Z");

    private Cadence cadence;
    private final List<List<Refresh>> tables;
    private final int[] landed;
    private final TreeSet<Double> reads = new TreeSet<>();
    private IntFunction<Duration> lags = table -> null;
    private double now;
    private double skew;
    private double readTime = 0.05;

    PollingModel(Cadence cadence, List<List<Refresh>> tables) {
        this.cadence = cadence;
        this.tables = tables;
        this.landed = new int[tables.size()];
    }

    /** Sets how far Snowflake's clock is ahead of ours. */
    PollingModel skew(double seconds) {
        skew = seconds;
        return this;
    }

    PollingModel lags(IntFunction<Duration> ofTable) {
        lags = ofTable;
        return this;
    }

    /** Hands over to a new cadence, which knows only what the store keeps. It reads at once. */
    PollingModel restart(double at, Cadence successor) {
        until(at);
        successor.recall(cadence.memory());
        cadence = successor;
        now = at;
        return this;
    }

    PollingModel readTime(double seconds) {
        readTime = seconds;
        return this;
    }

    PollingModel outage(double seconds) {
        now += seconds;
        return this;
    }

    PollingModel until(double end) {
        while (now < end) {
            reads.add(now);
            Instant next = cadence.next(at(now), at(now + readTime), show());
            now = Math.max(now + readTime, Duration.between(START, next).toMillis() / 1000.0);
        }
        return this;
    }

    List<Double> reads() {
        return List.copyOf(reads);
    }

    /** The mean wait for a read, of the refreshes that landed from then on. */
    double meanDelay(double from) {
        return delays(from, reads.last()).average().orElseThrow();
    }

    DoubleStream delays(double from, double to) {
        return tables.stream()
                .flatMap(List::stream)
                .mapToDouble(Refresh::landed)
                .filter(time -> time >= from && time <= to)
                .map(time -> reads.ceiling(time) - time);
    }

    private List<ListedTable> show() {
        List<ListedTable> listed = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            List<Refresh> refreshes = tables.get(i);
            while (landed[i] < refreshes.size() && refreshes.get(landed[i]).landed() <= now) {
                landed[i]++;
            }
            TableState reading = landed[i] == 0
                    ? new TableState.Unfilled()
                    : new TableState.Filled(
                            new Version.Refresh(
                                    START, at(refreshes.get(landed[i] - 1).dataTimestamp() + skew)),
                            1L,
                            1L);
            listed.add(new ListedTable(new TableName("DB", "S", "T" + i), reading, lags.apply(i), false));
        }
        return listed;
    }

    private static Instant at(double seconds) {
        return START.plusMillis(Math.round(seconds * 1000));
    }
}
