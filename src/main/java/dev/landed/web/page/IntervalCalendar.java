package dev.landed.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.landed.base.text.Words;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalPage;
import dev.landed.job.JobIntervals;
import dev.landed.trigger.Cutoff;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of a subject's intervals, with a sheet for each job.
 *
 * @param through what it was asked to end with, or empty if it is the newest page
 * @param earlier the {@code through} of the page before it, or empty if there is none
 * @param leftOut the jobs that have no sheet, since there are too many
 */
record IntervalCalendar(
        String subject,
        ZoneId zone,
        CalendarScale scale,
        List<Sheet> sheets,
        List<String> leftOut,
        String through,
        String earlier) {
    private static final int MOST_SHEETS = 6;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("MMM d, uuuu", Locale.ENGLISH);

    /** A cell in its place. {@code weekday} is 1 for Monday. */
    record Slot(CalendarCell cell, String label, int weekday, String link) {}

    record Line(String label, List<Slot> slots) {}

    /** One job's intervals. {@code job} is null if no job follows the subject, and the sheet then shows its events. */
    record Sheet(@Nullable String job, List<Line> lines) {
        Stream<CalendarCell> cells() {
            return lines.stream().flatMap(line -> line.slots().stream()).map(Slot::cell);
        }

        /** As in {@code 28 done, 1 failed; 2 late}. */
        public String summary() {
            String states = Stream.of(JobIntervals.State.values())
                    .map(Words::of)
                    .flatMap(state -> count(cell -> cell.state().equals(state), state))
                    .collect(joining(", "));
            String notes = Stream.of(
                            count(CalendarCell::late, "late"),
                            count(CalendarCell::unchecked, "with checks skipped"),
                            count(CalendarCell::restated, "restated"))
                    .flatMap(one -> one)
                    .collect(joining(", "));
            return states.isEmpty() ? "none on record" : states + (notes.isEmpty() ? "" : "; " + notes);
        }

        private Stream<String> count(Predicate<CalendarCell> test, String words) {
            long count = cells().filter(test).count();
            return count == 0 ? Stream.empty() : Stream.of(count + " " + words);
        }
    }

    /** For every job of the subject or, given one, for that alone. */
    static IntervalCalendar of(
            Explanations explanations, String subject, Cutoff cutoff, @Nullable String job, String through) {
        Duration usual = CalendarScale.usualInterval(cutoff);
        CalendarScale scale = CalendarScale.of(usual);
        int wanted = scale.rows(usual);
        IntervalPage page = explanations.calendar(
                subject, job, through.isEmpty() ? null : through, (wanted + 1) * scale.cellsInARow(usual));
        NavigableMap<ZonedDateTime, List<IntervalPage.Row>> lines = page.intervals().stream()
                .collect(groupingBy(row -> scale.rowOf(row.start().atZone(cutoff.zone())), TreeMap::new, toList()));
        // The oldest line may lack its beginning, so it is left to the page before.
        for (int kept = Math.max(1, Math.min(wanted, lines.size() - 1)); lines.size() > kept; ) {
            lines.pollFirstEntry();
        }
        List<Sheet> sheets = page.jobs().isEmpty()
                ? List.of(sheet(null, lines, scale, page))
                : page.jobs().stream()
                        .map(name -> sheet(name, lines, scale, page))
                        .toList();
        List<Sheet> shown = sheets.stream()
                .sorted(Comparator.comparing(sheet -> sheet.cells().noneMatch(CalendarCell::problem)))
                .limit(MOST_SHEETS)
                .toList();
        return new IntervalCalendar(
                page.subject(),
                cutoff.zone(),
                scale,
                sheets.stream().filter(shown::contains).toList(),
                sheets.stream()
                        .filter(sheet -> !shown.contains(sheet))
                        .map(sheet -> requireNonNull(sheet.job()))
                        .toList(),
                through,
                lines.isEmpty()
                        ? ""
                        : lines.firstEntry()
                                .getValue()
                                .get(0)
                                .start()
                                .minusSeconds(1)
                                .toString());
    }

    /** The dates of the first and the last interval's start. */
    public String range() {
        List<String> dates = sheets.get(0)
                .cells()
                .map(cell -> DATE.format(cell.row().start().atZone(zone)))
                .distinct()
                .toList();
        return dates.size() < 2 ? String.join("", dates) : dates.get(0) + " to " + dates.get(dates.size() - 1);
    }

    /** Its classes in calendar.css. */
    public String style() {
        boolean minutes = sheets.get(0).lines().stream()
                .flatMap(line -> line.slots().stream())
                .anyMatch(slot -> slot.label().contains(":"));
        return "by-" + Words.of(scale) + (minutes ? " with-minutes" : "");
    }

    private static Sheet sheet(
            @Nullable String job,
            Map<ZonedDateTime, List<IntervalPage.Row>> lines,
            CalendarScale scale,
            IntervalPage page) {
        List<Line> drawn = new ArrayList<>();
        lines.forEach((begins, rows) -> drawn.add(new Line(
                scale.rowLabel(begins),
                rows.stream()
                        .map(row -> {
                            ZonedDateTime start = row.start().atZone(begins.getZone());
                            return new Slot(
                                    job == null ? CalendarCell.ofEvents(row, page) : CalendarCell.ofJob(row, job),
                                    scale.cellLabel(start),
                                    start.getDayOfWeek().getValue(),
                                    Links.interval(page.subject(), row.start()) + (job == null ? "" : "#job-" + job));
                        })
                        .toList())));
        return new Sheet(job, drawn);
    }
}
