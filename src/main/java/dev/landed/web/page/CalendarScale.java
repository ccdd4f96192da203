package dev.landed.web.page;

import dev.landed.trigger.Cutoff;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How much time one row of a calendar holds. The shortest row comes first. */
enum CalendarScale {
    HOUR(Duration.ofHours(1), Duration.ofMinutes(20), 6, "MMM d HH:mm z", "mm"),
    DAY(Duration.ofDays(1), Duration.ofHours(20), 7, "EEE MMM d", "HH:mm"),
    WEEK(Duration.ofDays(7), Duration.ofDays(6), 5, "MMM d", "d"),
    QUARTER(Duration.ofDays(92), Duration.ofDays(25), 2, "QQQ uuuu", "MMM d"),
    YEAR(Duration.ofDays(366), ChronoUnit.FOREVER.getDuration(), 2, "uuuu", "MMM d");

    private static final int TICKS_SAMPLED = 10;
    private static final int CELLS_AIMED_AT = 7 * 24;

    /** The ticks are always sampled from here, so that a calendar keeps its shape from one day to the next. */
    private static final Instant A_MONDAY = Instant.parse("2024-01-01T00:00:00Z");

    private final Duration row;
    private final Duration longestInterval;
    private final int mostRows;
    private final DateTimeFormatter ofRow;
    private final DateTimeFormatter ofCell;

    CalendarScale(Duration row, Duration longestInterval, int mostRows, String ofRow, String ofCell) {
        this.row = row;
        this.longestInterval = longestInterval;
        this.mostRows = mostRows;
        this.ofRow = DateTimeFormatter.ofPattern(ofRow, Locale.ENGLISH);
        this.ofCell = DateTimeFormatter.ofPattern(ofCell, Locale.ENGLISH);
    }

    static Duration usualInterval(Cutoff cutoff) {
        List<Instant> ticks =
                cutoff.ticksAfter(A_MONDAY).limit(TICKS_SAMPLED + 1).toList();
        return Duration.between(ticks.get(0), ticks.get(TICKS_SAMPLED)).dividedBy(TICKS_SAMPLED);
    }

    static CalendarScale of(Duration usualInterval) {
        return Stream.of(values())
                .filter(scale -> usualInterval.compareTo(scale.longestInterval) <= 0)
                .findFirst()
                .orElseThrow();
    }

    int cellsInARow(Duration usualInterval) {
        return (int) Math.ceil((double) row.toSeconds() / usualInterval.toSeconds());
    }

    int rows(Duration usualInterval) {
        return Math.min(mostRows, Math.max(2, CELLS_AIMED_AT / cellsInARow(usualInterval)));
    }

    /** The start of the row that holds a time. */
    ZonedDateTime rowOf(ZonedDateTime time) {
        LocalDate day = time.toLocalDate();
        return switch (this) {
            case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
            case DAY -> day.atStartOfDay(time.getZone());
            case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(time.getZone());
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay(time.getZone());
            case YEAR -> day.withDayOfYear(1).atStartOfDay(time.getZone());
        };
    }

    String rowLabel(ZonedDateTime row) {
        return ofRow.format(row);
    }

    String cellLabel(ZonedDateTime start) {
        return ofCell.format(start).replace(":00", "");
    }
}
