package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.IntervalPage;
import dev.landed.problem.Severity;
import dev.landed.simulator.Journal;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.testing.World;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which intervals are restated, and when Landed looks. */
class LateRowsTest extends WithSales {
    private static final String EVERY_HOUR = "late-rows: {column: sold_at, every: 1h}";

    @Test
    void aLateRowRunsItsDayAgainAndNoOther() {
        threeDaysDone(LATE_ROWS);

        afterDays(1, lateFor(7));
        assertThat(workOff("export")).containsExactly("05-09", "05-07 restated");
        afterDays(1, lateFor(7));

        assertThat(workOff("export")).containsExactly("05-10");
        assertThat(restated()).containsExactly("05-07 1>2");
        assertThat(world.landed("/id")).doesNotHaveDuplicates();
    }

    @Test
    void whyAndTheIntervalsSayFromHowManyRowsToHowMany() {
        threeDaysDone("late-rows: {column: sold_at, within: 14d, every: 1h, ignore: [id]}");
        afterDays(1, lateFor(7));
        world.jump(Duration.ofMinutes(5));

        Explanation why = world.why("sales");

        assertThat(why.events().stream().map(EventReport::what)).contains("restated for 2026-05-07, from 1 to 2 rows");
        assertThat(why.lateRows().inWords(why.at()))
                .isEqualTo(
                        "Late rows: Landed looks back 14d by SOLD_AT, ignoring ID, at each tick and at most every 1h in between."
                                + " It last looked 5m ago. 2026-05-07 was restated from 1 to 2 rows.");
        assertThat(world.intervals("sales"))
                .filteredOn(IntervalPage.Row::restated)
                .map(row -> row.day() + " " + row.previousRows() + " " + row.rows())
                .containsExactly("2026-05-07 1 2");
    }

    @Test
    void anUpdateCounts() {
        threeDaysDone(LATE_ROWS);
        afterDays(1, salesBut(7).with(7, noon(7), 11));

        assertThat(restated()).containsExactly("05-07 1>1");
    }

    @Test
    void aRowThatMovesCountsForBothDays() {
        threeDaysDone(LATE_ROWS);
        afterDays(1, salesBut(8).with(8, noon(6), 10));

        assertThat(restated()).containsExactly("05-06 1>2", "05-08 1>0");
    }

    @Test
    void aTableThatHasBecomeEmptyRestatesEachDay() {
        threeDaysDone(LATE_ROWS);
        afterDays(1, NONE);

        assertThat(restated()).containsExactly("05-06 1>0", "05-07 1>0", "05-08 1>0");
    }

    @Test
    void aChangeBackToEarlierContentsCounts() {
        threeDaysDone(LATE_ROWS);
        afterDays(1, lateFor(7));
        workOff("export");
        afterDays(1, SALES);

        assertThat(workOff("export")).containsExactly("05-10", "05-07 restated");
        assertThat(restated()).containsExactly("05-07 1>2", "05-07 2>1");
    }

    @Test
    void aRebuildRestatesOnlyWhatItChanges() {
        threeDaysDone(LATE_ROWS);
        sales.replace();
        afterDays(1, salesBut(6).with(6, noon(6), 10));
        assertThat(restated()).isEmpty();

        sales.replace();
        afterDays(1, lateFor(8));

        assertThat(restated()).containsExactly("05-08 1>2");
    }

    @Test
    void anIgnoredColumnDoesNotCountEvenIfItIsNew() {
        daily("late-rows: {column: sold_at, ignore: [loaded_at]}", EXPORT);
        Rows wider = Rows.of("id", "sold_at", "amount", "loaded_at");

        afterDays(1, wider.with(6, noon(6), 10, noon(8)));
        afterDays(1, wider.with(6, noon(6), 10, noon(9)));
        assertThat(restated()).isEmpty();
        afterDays(1, wider.with(6, noon(6), 11, noon(9)));

        assertThat(restated()).containsExactly("05-06 1>1");
    }

    @ParameterizedTest
    @CsvSource({
        "DATE, 2026-10-25, 2026-10-25, 25",
        "TIMESTAMP_NTZ, 2026-10-25, 2026-10-25 17:59:59.999, 25",
        "TIMESTAMP_LTZ, 2026-10-25, 2026-10-25 22:59:59.999Z, 25",
        "TIMESTAMP_TZ, 2026-10-25, 2026-10-24 15:00:00-07:00, 25",
        "DATE, 2027-03-28, 2027-03-28, 23",
        "TIMESTAMP_NTZ, 2027-03-28, 2027-03-27 19:00:00, 23",
        "TIMESTAMP_LTZ, 2027-03-28, 2027-03-28 21:59:59.999Z, 23",
        "TIMESTAMP_TZ, 2027-03-28, 2027-03-29 06:59:59.999+09:00, 23"
    })
    void aRowAtTheEdgeOfADayOnWhichTheClocksChangeRestatesThatDay(String type, LocalDate day, String time, int hours) {
        Rows none = Rows.of("sold_at " + type);
        world.clock.set(day.atTime(LocalTime.NOON).atZone(BERLIN).toInstant());
        sales.refresh(none);
        daily("late-rows: {column: sold_at, timezone: America/New_York}", EXPORT);
        afterDays(2, none);

        afterDays(1, none.with(time));

        assertThat(restated()).containsExactly(day.toString().substring(5) + " 0>1");
        JsonNode interval = restatedEvents().get(0).at("/data/interval");
        assertThat(Duration.between(
                        Instant.parse(interval.get("start").asText()),
                        Instant.parse(interval.get("end").asText())))
                .hasHours(hours);
    }

    @Test
    void aWeekendIsOneIntervalOfAWeekdayCutoff() {
        trigger("tables: db.s.sales, cutoff: '30 6,18 * * MON-FRI', " + LATE_ROWS, EXPORT);
        afterDays(4, SALES);
        afterDays(1, lateFor(10));

        assertThat(restated()).containsExactly("05-08 1>2");
        assertThat(restatedEvents().get(0).at("/data/interval/end").asText()).startsWith("2026-05-11T04:30");
    }

    @Test
    void eachOfSeveralTablesCountsByItsOwnColumn() {
        Rows refunds = Rows.of("day DATE", "note");
        SimulatedTable second = table("db.s.refunds", refunds.with("2026-05-06", "a"));
        table("db.s.rates", Rows.of("rate").with(1));
        trigger(
                "tables: [db.s.sales, {name: db.s.refunds, time-column: day}], requires: db.s.rates, cutoff: '00:00',"
                        + " late-rows: {column: sold_at, ignore: [note]}",
                EXPORT);
        for (Rows rows : List.of(
                refunds.with("2026-05-06", "b"), refunds.with("2026-05-06", "c").with("2026-05-07", "d"))) {
            world.clock.advance(Duration.ofDays(1));
            second.refresh(rows);
            land(SALES);
        }

        assertThat(restated()).containsExactly("05-07 1>2");
        assertThat(looks()).as("one for each table in each round").isEqualTo(6);
    }

    @Test
    void withEachOnlyTheTableThatChangedIsRestated() {
        SimulatedTable other = table("db.s.other", SALES);
        trigger("each: 'db.s.*', fire-on: refresh, cutoff: '00:00', " + LATE_ROWS, EXPORT);
        world.clock.advance(Duration.ofDays(1));
        other.refresh(lateFor(6));
        land(SALES);

        assertThat(restatedEvents()).map(event -> event.get("subject").asText()).containsExactly("sales/DB.S.OTHER");
        assertThat(world.why("sales").lateRows().columns()).containsExactly("SOLD_AT");
    }

    @Test
    void withoutEveryItLooksOnlyAtTicks() {
        threeDaysDone(LATE_ROWS);
        snowflake.journal().clear();
        land(lateFor(7));
        world.restart().run(Duration.ofHours(6), Duration.ofHours(1));

        assertThat(looks()).isZero();
    }

    @Test
    void everyLooksAtMostThatOftenAndOnlyIfATableHasMoved() {
        threeDaysDone(EVERY_HOUR);
        snowflake.journal().clear();
        land(lateFor(7));
        world.jump(Duration.ofMinutes(58));
        assertThat(looks()).isZero();

        world.jump(Duration.ofMinutes(2));
        assertThat(workOff("export")).containsExactly("05-07 restated");
        world.run(Duration.ofHours(6), Duration.ofHours(1));

        assertThat(looks()).isOne();
        assertThat(world.state("sales").severity()).isEqualTo(Severity.OK);
    }

    @Test
    void aPausedTriggerIsNotLookedAt() {
        threeDaysDone(EVERY_HOUR);
        world.actions().pause(Pauses.Kind.TRIGGER, "sales", null, null, "oncall");
        land(lateFor(7));
        world.jump(Duration.ofHours(2));
        assertThat(restated()).isEmpty();

        world.actions().resume(Pauses.Kind.TRIGGER, "sales", "oncall");
        world.read();

        assertThat(restated()).containsExactly("05-07 1>2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            checks: [not-null: id]       | late-rows: {column: sold_at}
            late-rows: {column: sold_at} | late-rows: {column: sold_at, ignore: [amount]}
            late-rows: {column: sold_at} | late-rows: {column: sold_at, within: 60d}
            """)
    void turningItOnOrEditingItOnlyTakesABaseline(String before, String after) {
        threeDaysDone(before);
        land(lateFor(7));

        daily(after, EXPORT);
        assertThat(workOff("export")).isEmpty();
        afterDays(1, lateFor(7).with(100, noon(8), 10));

        assertThat(restated()).containsExactly("05-08 1>2");
    }

    @Test
    void whatChangedWhileItWasOffIsNotRestated() {
        threeDaysDone(LATE_ROWS);
        daily("", EXPORT);
        snowflake.journal().clear();
        afterDays(1, lateFor(7));
        assertThat(looks()).isZero();

        daily(LATE_ROWS, EXPORT);
        afterDays(1, lateFor(7));

        assertThat(workOff("export")).containsExactly("05-09", "05-10");
    }

    @Test
    void daysKeepTheirBoundsAfterAnEditOfTheCutoff() {
        threeDaysDone(LATE_ROWS);
        trigger("tables: db.s.sales, cutoff: '0 */6 * * *', " + LATE_ROWS, EXPORT);
        afterDays(1, lateFor(7));

        assertThat(restated()).containsExactly("05-07 1>2");
    }

    @Test
    void aDayThatNeverHadAnEventIsNotRestated() {
        threeDaysDone(LATE_ROWS);
        afterDays(1, lateFor(5));

        assertThat(workOff("export")).containsExactly("05-09");
    }

    @Test
    void aDayIsWatchedUntilWithinHasPassedSinceItsEnd() {
        threeDaysDone("late-rows: {column: sold_at, within: 2d}");
        afterDays(1, lateFor(6).with(100, noon(7), 10));

        assertThat(restated()).containsExactly("05-07 1>2");
    }

    @Test
    void aRowThatCameInTimeIsSeenAfterAnOutageLongerThanWithin() {
        threeDaysDone("late-rows: {column: sold_at, within: 2d}");
        land(lateFor(8));
        afterDays(10, lateFor(8));

        assertThat(restated()).containsExactly("05-08 1>2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void eachOfMoreChangesThanOneBatchIsRestatedOnceWhereverACrashComes(int steps) {
        trigger("tables: db.s.sales, cutoff: '0 * * * *', late-rows: {column: sold_at}", "");
        afterDays(9, NONE.with(1, noon(1), 1));
        Rows hourly = NONE;
        for (int hour = 0; hour < 210; hour++) {
            hourly = hourly.with(hour, World.START.plus(Duration.ofHours(hour)), 1);
        }
        world.clock.advance(Duration.ofHours(1));
        sales.refresh(hourly);

        world.crashAfter(steps).read();

        assertThat(restatedEvents())
                .map(event -> event.at("/data/interval/start").asText())
                .hasSize(210)
                .doesNotHaveDuplicates()
                .isSorted();
    }

    @Test
    void aTriggerWithoutItSendsNoNewStatement() {
        threeDaysDone("checks: [not-null: id]");
        afterDays(1, lateFor(7));

        assertThat(snowflake.journal().statements())
                .map(Journal.Statement::sql)
                .filteredOn(
                        sql -> !sql.startsWith("SHOW DYNAMIC TABLES") && !sql.startsWith("SELECT CURRENT_TIMESTAMP"))
                .hasSize(3)
                .allMatch(sql -> sql.contains(WithOrders.CHECKS));
        assertThat(world.why("sales").lateRows()).isNull();
    }
}
