package dev.landed.watch.cadence;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.landed.table.ListedTable;
import dev.landed.table.TableName;
import dev.landed.watch.cadence.LandingOffsets.Bracket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the reads of one scope have shown of when its tables refresh. Times are epoch milliseconds. */
final class ScopeSchedules {
    /** Beyond so many groups, landings are about even, and forecasting each would cost more than it gains. */
    private static final int MOST_GROUPS = 32;

    /** Unscheduled refreshes to allow for, per scheduled one. It spreads out the reads that no landing needs. */
    private static final double SURPRISES = 0.02;

    /** Tables that tick together. */
    private record Group(LandingOffsets offsets, long roughTick) {}

    private final long interval;
    private final NavigableMap<Long, LandingOffsets> offsetsByPeriod = new TreeMap<>();
    private Map<TableName, TableSchedule> rhythms = Map.of();

    ScopeSchedules(long interval) {
        this.interval = interval;
    }

    /** Takes a read that started at {@code now}. What is new in it landed since the read that started {@code before}. */
    void learn(Collection<ListedTable> tables, long before, long now) {
        Map<TableName, TableSchedule> listed = new LinkedHashMap<>(2 * tables.size());
        for (ListedTable table : tables) {
            table.dataTimestamp()
                    .ifPresent(time -> listed.put(
                            table.name(), follow(rhythms.get(table.name()), time.toEpochMilli(), before, now)));
        }
        rhythms = listed;
    }

    /** The landings to expect, if any table keeps a schedule. */
    Optional<LandingForecast> forecast(long now, long length) {
        Map<Group, List<TableSchedule>> groups = new LinkedHashMap<>();
        double strays = 0;
        for (TableSchedule rhythm : rhythms.values()) {
            LandingOffsets offsets = predictor(rhythm, now);
            strays += rhythm.strayRate(now, offsets != null);
            if (offsets != null) {
                Group group = new Group(offsets, rhythm.lastTick() * 20 / interval);
                groups.computeIfAbsent(group, first -> new ArrayList<>()).add(rhythm);
            }
        }
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        List<List<TableSchedule>> busiestFirst = new ArrayList<>(groups.values());
        busiestFirst.sort(comparingDouble(ScopeSchedules::rate).reversed());
        LandingForecast forecast = new LandingForecast(now, length);
        Map<LandingOffsets, List<LandingOffsets.Chance>> chances = new HashMap<>();
        for (int rank = 0; rank < busiestFirst.size(); rank++) {
            List<TableSchedule> group = busiestFirst.get(rank);
            if (rank < MOST_GROUPS) {
                TableSchedule any = group.get(0);
                var offsets = chances.computeIfAbsent(requireNonNull(predictor(any, now)), LandingOffsets::chances);
                forecast.addSchedule(any.lastTick(), any.period(), offsets, group.size());
            }
            strays += rate(group) * (rank < MOST_GROUPS ? SURPRISES : 1);
        }
        forecast.addStrays(strays);
        return Optional.of(forecast);
    }

    /** The periods that the forecast rests on. */
    SortedSet<Long> periods(long now) {
        SortedSet<Long> periods = new TreeSet<>();
        for (TableSchedule rhythm : rhythms.values()) {
            LandingOffsets offsets = predictor(rhythm, now);
            if (offsets != null) {
                periods.add(offsets.period());
            }
        }
        return periods;
    }

    private TableSchedule follow(@Nullable TableSchedule rhythm, long dataTimestamp, long before, long now) {
        if (rhythm == null || dataTimestamp < rhythm.latest()) {
            return new TableSchedule(dataTimestamp, now);
        }
        if (dataTimestamp > rhythm.latest() && rhythm.advance(dataTimestamp, now) && before < now) {
            LandingOffsets offsets = offsetsOf(rhythm.period());
            if (offsets == null) {
                offsets = new LandingOffsets(rhythm.period());
                offsetsByPeriod.put(rhythm.period(), offsets);
            }
            // Had it landed more than a period ago, the read would have shown its successor.
            long after = Math.max(before, now - rhythm.period());
            offsets.add(new Bracket(after - dataTimestamp, now - dataTimestamp), now);
        }
        return rhythm;
    }

    // A table that refreshes as often as it is read has news for every read, wherever that is placed.
    private @Nullable LandingOffsets predictor(TableSchedule rhythm, long now) {
        return rhythm.keepsSchedule(now) && rhythm.period() > interval ? offsetsOf(rhythm.period()) : null;
    }

    private @Nullable LandingOffsets offsetsOf(long period) {
        Map.Entry<Long, LandingOffsets> nearest =
                offsetsByPeriod.ceilingEntry(period - TableSchedule.tolerance(period));
        return nearest != null && nearest.getKey() <= period + TableSchedule.tolerance(period)
                ? nearest.getValue()
                : null;
    }

    private static double rate(List<TableSchedule> group) {
        return (double) group.size() / group.get(0).period();
    }
}
