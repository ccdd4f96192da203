package dev.landed.simulation;

import static dev.landed.simulation.Invariant.FINAL_DATA;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what jobs have written for each day against the orders themselves. It compares rows, and shares no code with the rule. */
final class FinalDataAuditor {
    private final Orders orders;
    private final ZoneId zone;
    private final Duration within;
    private final Map<String, Map<LocalDate, Written>> outputs = new HashMap<>();

    private record Written(Instant asOf, Set<Orders.Order> rows) {}

    FinalDataAuditor(Orders orders, ZoneId zone, Duration within) {
        this.orders = orders;
        this.zone = zone;
        this.within = within;
    }

    /** @param askedFor whether a person wanted it, so that it needs no change */
    void wrote(String job, LocalDate day, Instant asOf, Set<Orders.Order> rows, boolean askedFor) {
        Written before = outputs.computeIfAbsent(job, first -> new HashMap<>()).put(day, new Written(asOf, rows));
        if (before != null) {
            FINAL_DATA.check(
                    !asOf.isBefore(before.asOf()),
                    "%s put %s as of %s over that as of %s",
                    job,
                    day,
                    asOf,
                    before.asOf());
            FINAL_DATA.check(
                    askedFor || orders.on(day, before.asOf(), asOf).anyMatch(state -> !state.equals(before.rows())),
                    "%s ran %s again as of %s, though nothing had changed since %s",
                    job,
                    day,
                    asOf,
                    before.asOf());
        }
    }

    /** A day's event is restated only if its rows differ from those of its last one, and says how many there were and are. */
    void announced(List<JsonNode> events) {
        Map<LocalDate, Set<Orders.Order>> last = new HashMap<>();
        for (JsonNode event : events) {
            JsonNode interval = event.at("/data/interval");
            LocalDate day = LocalDate.parse(interval.get("date").asText());
            Set<Orders.Order> rows =
                    orders.on(day, Instant.parse(event.at("/data/as_of").asText()));
            Set<Orders.Order> before = last.put(day, rows);
            if (event.at("/data/reason").asText().equals("restated")) {
                FINAL_DATA.check(
                        before != null && !before.equals(rows), "%s was restated with no change: %s", day, event);
                FINAL_DATA.check(
                        interval.get("previous_rows").asInt() == before.size()
                                && interval.get("rows").asInt() == rows.size(),
                        "%s went from %d to %d rows, but its event says %s",
                        day,
                        before.size(),
                        rows.size(),
                        interval);
            }
        }
    }

    void atTheEnd(String job, List<LocalDate> days, Instant now) {
        List<LocalDate> wrong = missingAChangeInTime(job, days, now);
        FINAL_DATA.check(wrong.isEmpty(), "%s has left %s wrong", job, wrong);
    }

    /** A day is right if it equals a recomputation from when its look-back ended, or from any later time. */
    List<LocalDate> missingAChangeInTime(String job, List<LocalDate> days, Instant now) {
        return days.stream()
                .filter(day -> orders.on(day, Collections.min(List.of(now, watchedUntil(day))), now)
                        .noneMatch(rows -> has(job, day, rows)))
                .toList();
    }

    List<LocalDate> missingAnyChange(String job, List<LocalDate> days, Instant now) {
        return days.stream().filter(day -> !has(job, day, orders.on(day, now))).toList();
    }

    /** One run for each day, and one for each later night inside the look-back on which its rows differ from the night before. */
    long fewestRuns(List<LocalDate> days, List<Instant> nights) {
        long runs = 0;
        for (LocalDate day : days) {
            Set<Orders.Order> before = null;
            for (Instant night : nights) {
                if (!night.isBefore(endOf(day))
                        && night.minus(Duration.ofDays(1)).isBefore(watchedUntil(day))) {
                    Set<Orders.Order> rows = orders.on(day, night);
                    runs += rows.equals(before) ? 0 : 1;
                    before = rows;
                }
            }
        }
        return runs;
    }

    private boolean has(String job, LocalDate day, Set<Orders.Order> rows) {
        Written written = outputs.getOrDefault(job, Map.of()).get(day);
        return written != null && written.rows().equals(rows);
    }

    private Instant watchedUntil(LocalDate day) {
        return endOf(day).plus(within);
    }

    private Instant endOf(LocalDate day) {
        return day.plusDays(1).atStartOfDay(zone).toInstant();
    }
}
