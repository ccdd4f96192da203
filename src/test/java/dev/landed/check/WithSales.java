package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.alert.OnCall;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A table with one sale on each day from 4 to 9 May, and a daily trigger in Berlin. The world starts on 7 May. */
abstract class WithSales extends OnCall {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    static final String LATE_ROWS = "late-rows: {column: sold_at}";
    static final String EXPORT = "export: {triggers: sales, worker: {}}";
    static final Rows NONE = Rows.of("id", "sold_at", "amount");
    static final Rows SALES = salesBut(0);

    SimulatedTable sales;

    /** A {@code store} section, or nothing for SQLite. */
    String store = "";

    @BeforeEach
    void createSales() {
        sales = table("db.s.sales", SALES);
    }

    static Instant noon(int dayOfMay) {
        return LocalDate.of(2026, 5, dayOfMay)
                .atTime(LocalTime.NOON)
                .atZone(BERLIN)
                .toInstant();
    }

    static Rows salesBut(int dayOfMay) {
        Rows rows = NONE;
        for (int day = 4; day <= 9; day++) {
            rows = day == dayOfMay ? rows : rows.with(day, noon(day), 10);
        }
        return rows;
    }

    /** The sales, with one more on this day. */
    static Rows lateFor(int dayOfMay) {
        return SALES.with(99, noon(dayOfMay), 10);
    }

    SimulatedTable table(String name, Rows rows) {
        SimulatedTable table = snowflake.create(name).alter("target_lag", "365 days");
        table.refresh(rows);
        return table;
    }

    void daily(String keys, String jobs) {
        trigger("tables: db.s.sales, cutoff: '00:00', " + keys, jobs);
    }

    void trigger(String keys, String jobs) {
        watch(store + "triggers: {sales: {timezone: Europe/Berlin, %s}}\njobs: {%s}".formatted(keys, jobs));
    }

    /** Starts, and has the job do 6, 7 and 8 May. It is then 9 May. */
    void threeDaysDone(String keys) {
        daily(keys, EXPORT);
        afterDays(2, SALES);
        assertThat(workOff("export")).containsExactly("05-06", "05-07", "05-08");
    }

    /** Days pass in which Landed sees nothing, and then the table refreshes. */
    void afterDays(int days, Rows rows) {
        world.clock.advance(Duration.ofDays(days));
        land(rows);
    }

    void land(Rows rows) {
        world.clock.advance(Duration.ofSeconds(1));
        sales.refresh(rows);
        world.read();
    }

    /** Does all of a job's runs, and gives their days, each with its reason if it is of the past. */
    List<String> workOff(String job) {
        return Stream.generate(() -> world.claims().claim(job, "w"))
                .takeWhile(Optional::isPresent)
                .map(claim -> end(claim.orElseThrow(), RunState.SUCCEEDED))
                .toList();
    }

    String end(Claims.Claim claim, RunState outcome) {
        world.reports().take(new Reports.Report(claim.job(), claim.event(), outcome, claim.key(), "w", true, "", ""));
        world.jump(Duration.ofSeconds(1));
        String reason = claim.cloudEvent().at("/data/reason").asText();
        return day(claim.cloudEvent()) + (reason.matches("restated|backfill") ? " " + reason : "");
    }

    List<JsonNode> restatedEvents() {
        return world.landed().stream()
                .filter(event -> event.at("/data/reason").asText().equals("restated"))
                .toList();
    }

    /** Each restated event so far, as in {@code 05-07 1>2}. */
    List<String> restated() {
        return restatedEvents().stream()
                .map(event -> day(event) + " "
                        + event.at("/data/interval/previous_rows").asText("?") + ">"
                        + event.at("/data/interval/rows").asText())
                .toList();
    }

    long looks() {
        return snowflake.journal().statements().stream()
                .filter(statement -> statement.sql().contains("HASH_AGG"))
                .count();
    }

    /** No worker comes while days pass, which is not what these tests are about. */
    List<String> toldOfTheData() {
        return told().stream().filter(one -> !one.endsWith("job-stuck")).toList();
    }

    private static String day(JsonNode event) {
        return event.at("/data/interval/date").asText().substring("2026-".length());
    }
}
