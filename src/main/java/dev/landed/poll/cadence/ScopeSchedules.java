package dev.landed.poll.cadence;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.landed.poll.cadence.LandingOffsets.Bracket;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.TableName;
import java.time.Duration;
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
    private static final double UNSCHEDULED_SHARE = 0.002;

    /** Tables that tick together. */
    private record Group(LandingOffsets offsets, long roughTick) {}

    private final long interval;
    private final NavigableMap<Long, LandingOffsets> offsetsByPeriod = new TreeMap<>();
    private Map<TableName, TableSchedule> schedules = Map.of();

    ScopeSchedules(long interval) {
        this.interval = interval;
    }

    /** Takes a read that started at {@code now}. What is new in it landed since the read that started {@code before}. */
    void learn(Collection<ListedTable> tables, long before, long now) {
        Map<TableName, TableSchedule> listed = new LinkedHashMap<>(2 * tables.size());
        for (ListedTable table : tables) {
            table.dataTimestamp()
                    .ifPresent(time -> listed.put(table.name(), follow(table, time.toEpochMilli(), before, now)));
        }
        schedules = listed;
    }

    /** The landings to expect, if any table keeps a schedule. */
    Optional<LandingForecast> forecast(long now, long length) {
        Map<Group, List<TableSchedule>> groups = new LinkedHashMap<>();
        double unscheduled = 0;
        for (TableSchedule schedule : schedules.values()) {
            LandingOffsets offsets = predictor(schedule, now);
            unscheduled += schedule.unscheduledRate(now, offsets != null);
            if (offsets != null) {
                Group group = new Group(offsets, schedule.lastTick() * 20 / interval);
                groups.computeIfAbsent(group, first -> new ArrayList<>()).add(schedule);
            }
        }
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        List<List<TableSchedule>> busiestFirst = new ArrayList<>(groups.values());
        busiestFirst.sort(comparingDouble(ScopeSchedules::rate).reversed());
        LandingForecast forecast = new LandingForecast(now, length);
        Map<LandingOffsets, List<LandingOffsets.Point>> distributions = new HashMap<>();
        for (int rank = 0; rank < busiestFirst.size(); rank++) {
            List<TableSchedule> group = busiestFirst.get(rank);
            if (rank < MOST_GROUPS) {
                TableSchedule any = group.get(0);
                var offsets = distributions.computeIfAbsent(
                        requireNonNull(predictor(any, now)), LandingOffsets::distribution);
                forecast.addSchedule(any.lastTick(), any.period(), offsets, group.size());
            }
            unscheduled += rate(group) * (rank < MOST_GROUPS ? UNSCHEDULED_SHARE : 1);
        }
        forecast.addUnscheduled(unscheduled);
        return Optional.of(forecast);
    }

    /** The periods that the forecast rests on. */
    SortedSet<Long> periods(long now) {
        SortedSet<Long> periods = new TreeSet<>();
        for (TableSchedule schedule : schedules.values()) {
            LandingOffsets offsets = predictor(schedule, now);
            if (offsets != null) {
                periods.add(offsets.period());
            }
        }
        return periods;
    }

    /** The offsets, which take many periods to learn. A table's period takes one, and there may be 50,000 of them. */
    String memory() {
        return offsetsByPeriod.values().stream()
                .limit(MOST_GROUPS)
                .map(LandingOffsets::write)
                .collect(joining("\n"));
    }

    void recall(String memory) {
        memory.lines()
                .flatMap(line -> LandingOffsets.read(line).stream())
                .forEach(offsets -> offsetsByPeriod.put(offsets.period(), offsets));
    }

    private TableSchedule follow(ListedTable table, long dataTimestamp, long before, long now) {
        TableSchedule schedule = schedules.get(table.name());
        if (schedule == null || dataTimestamp < schedule.latest()) {
            return new TableSchedule(
                    dataTimestamp,
                    table.suspended()
                            ? 0
                            : table.refreshPeriod().map(Duration::toMillis).orElse(0L),
                    now);
        }
        if (dataTimestamp > schedule.latest() && schedule.advance(dataTimestamp, now) && before < now) {
            LandingOffsets offsets = offsetsOf(schedule.period());
            if (offsets == null) {
                offsets = new LandingOffsets(schedule.period());
                offsetsByPeriod.put(schedule.period(), offsets);
            }
            // Had it landed more than a period ago, the read would have shown its successor.
            long after = Math.max(before, now - schedule.period());
            offsets.add(new Bracket(after - dataTimestamp, now - dataTimestamp), now);
        }
        return schedule;
    }

    // A table that refreshes as often as it is read has changed at every read, whenever that is made.
    private @Nullable LandingOffsets predictor(TableSchedule schedule, long now) {
        return schedule.keepsSchedule(now) && schedule.period() > interval ? offsetsOf(schedule.period()) : null;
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
