package dev.landed.web.page;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.explain.Asking;
import dev.landed.explain.IntervalPage;
import dev.landed.job.RunState;
import dev.landed.simulator.SimulatedTable;
import dev.landed.trigger.IntervalRange;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The world starts on Thursday 7 May, at 11:00 in Berlin. */
class IntervalCalendarTest extends Asking {
    private static final String EXPORT = "export: {triggers: orders, worker: {}}";

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "3650 days");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * *        | HOUR    | 2 | 60 | May 7 09:00 CEST | 00
            0 * * * *        | DAY     | 7 | 24 | Fri May 1        | 00
            30 9-17 * * *    | DAY     | 7 | 9  | Fri May 1        | 09:30
            00:00            | WEEK    | 5 | 7  | Apr 6            | 6
            0 6 * * MON-FRI  | WEEK    | 5 | 5  | Apr 6            | 6
            0 0 * * MON      | QUARTER | 2 | 13 | Q1 2026          | Jan 5
            0 0 1 * *        | YEAR    | 2 | 12 | 2025             | Jan 1
            """)
    void eachCutoffGetsWholeRowsOfItsOwnScale(
            String cutoff, CalendarScale scale, int lines, int cells, String line, String cell) {
        start(cutoff, EXPORT);

        IntervalCalendar calendar = calendar("");

        assertThat(calendar.scale()).isEqualTo(scale);
        assertThat(calendar.sheets().get(0).lines()).hasSize(lines).first().satisfies(first -> {
            assertThat(first.label()).isEqualTo(line);
            assertThat(first.slots())
                    .hasSize(cells)
                    .first()
                    .extracting(IntervalCalendar.Slot::label)
                    .isEqualTo(cell);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"*/15 * * * *", "0 * * * *", "00:00", "0 6 * * MON-FRI", "0 0 * * MON"})
    void pagesJoinWithNoGapAndNoOverlapAcrossAClockChange(String cutoff) {
        start(cutoff, EXPORT);
        world.clock.set(Instant.parse("2026-10-25T04:00:00Z"));

        List<IntervalPage.Row> rows = new ArrayList<>();
        String through = "";
        for (int page = 0; page < 3; page++) {
            IntervalCalendar calendar = calendar(through);
            rows.addAll(
                    0, calendar.sheets().get(0).cells().map(CalendarCell::row).toList());
            through = calendar.earlier();
        }

        assertThat(rows).hasSizeGreaterThan(50);
        for (int i = 1; i < rows.size(); i++) {
            assertThat(rows.get(i).start()).isEqualTo(rows.get(i - 1).end());
        }
    }

    @Test
    void aCutoffThatWasFarMoreFrequentDoesNotFloodThePage() {
        start("0 * * * *", EXPORT);
        world.clock.advance(Duration.ofDays(6));
        table.refresh();
        world.read();
        start("00:00", EXPORT);

        assertThat(calendar("").sheets().get(0).cells()).hasSizeBetween(1, 43);
    }

    @Test
    void aDayThatTheTriggerIsLateForNeedsAttention() {
        world.configure("triggers: {orders: {tables: db.s.t, cutoff: '00:00', deadline: 1h}}")
                .jump(Duration.ofDays(1));

        assertThat(calendar("").sheets()).singleElement().satisfies(sheet -> {
            assertThat(sheet.job()).isNull();
            assertThat(sheet.cells().map(CalendarCell::words))
                    .endsWith("never given", "done", "owed, needs attention, late");
        });
        assertThat(interval("2026-05-07").buttons()).isEmpty();
        assertThat(interval("2026-05-05").buttons()).extracting(Action::label).containsExactly("Backfill");
    }

    @Test
    void aFailureIsAProblemOnlyWhileItIsOnTheList() {
        start("00:00", "export: {triggers: orders, worker: {}, catch-up: latest}");
        world.work("export", RunState.FAILED, "");
        assertThat(calendar("").sheets().get(0).cells().map(CalendarCell::words))
                .endsWith("failed, needs attention");

        world.dismiss("orders", "export", IntervalRange.ALL);
        assertThat(calendar("").sheets().get(0).cells().map(CalendarCell::words))
                .endsWith("failed");
    }

    @Test
    void aJobInTroubleKeepsItsSheetAmongMany() {
        start(
                "00:00",
                "abcdefgh"
                        .chars()
                        .mapToObj(name -> "%c: {triggers: orders, worker: {}}".formatted(name))
                        .collect(joining(", ")));
        world.work("h", RunState.FAILED, "");

        assertThat(calendar("").sheets())
                .extracting(IntervalCalendar.Sheet::job)
                .containsExactly("a", "b", "c", "d", "e", "h");
        assertThat(calendar("").leftOut()).containsExactly("f", "g");
    }

    @Test
    void anIntervalIsOfferedOnlyWhatItsStateAllows() {
        start("00:00", EXPORT);
        assertThat(buttons("2026-05-06")).containsExactly("Dismiss");
        world.work("export", RunState.FAILED, "");
        assertThat(buttons("2026-05-06")).containsExactly("Backfill", "Dismiss");
        assertThat(buttons("2026-04-01")).containsExactly("Backfill");
        world.jump(Duration.ofDays(1));
        assertThat(buttons("2026-05-07")).containsExactly("Dismiss");
    }

    private void start(String cutoff, String jobs) {
        world.configure("triggers: {orders: {tables: db.s.t, timezone: Europe/Berlin, cutoff: '%s'}}\njobs: {%s}"
                .formatted(cutoff, jobs));
    }

    private IntervalCalendar calendar(String through) {
        return IntervalCalendar.of(
                explanations(),
                "orders",
                world.config().triggers().get(0).time().cutoff(),
                null,
                through);
    }

    private IntervalView interval(String day) {
        return new IntervalView(
                explanations().interval("orders", day), world.config().jobs());
    }

    private List<String> buttons(String day) {
        return interval(day).parts().get(0).buttons().stream()
                .map(Action::label)
                .toList();
    }
}
