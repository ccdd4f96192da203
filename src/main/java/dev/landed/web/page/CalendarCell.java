package dev.landed.web.page;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import dev.landed.explain.IntervalPage;
import dev.landed.problem.Severity;
import java.util.List;
import java.util.stream.Stream;

/**
 * One job's part in one interval, or the trigger's own if it has no job.
 *
 * @param state a state of {@code landed intervals}, or {@code none} if the job was never given the interval
 * @param problem whether an open problem is about it
 */
record CalendarCell(IntervalPage.Row row, String state, boolean problem, boolean late) {
    static final String NONE = "none";

    /** Something to know besides the state. A small cell has room only for the initial. */
    record Note(String initial, String rest) {}

    static CalendarCell ofJob(IntervalPage.Row row, String job) {
        IntervalPage.Work work = row.jobs().get(job);
        return work == null
                ? new CalendarCell(row, NONE, false, false)
                : new CalendarCell(row, Words.of(work.state()), work.problem(), work.late() || row.eventLate());
    }

    static CalendarCell ofEvents(IntervalPage.Row row, IntervalPage page) {
        boolean owed = row.end().isAfter(page.backfillThrough());
        String state = row.event() != null ? "done" : row.unchanged() ? "skipped" : owed ? "owed" : NONE;
        return new CalendarCell(row, state, owed && row.eventLate(), row.eventLate());
    }

    boolean given() {
        return !state.equals(NONE);
    }

    boolean unchecked() {
        return given() && row.checksSkipped();
    }

    boolean restated() {
        return given() && row.restated();
    }

    /** Its colour, which says nothing that its symbol, its notes and its weight do not. */
    public String tone() {
        if (problem) {
            return Words.of(Severity.PROBLEM);
        }
        if (late || unchecked()) {
            return Words.of(Severity.HELD);
        }
        return state.equals("done") ? Words.of(Severity.OK) : "neutral";
    }

    public List<Note> notes() {
        return Stream.of(late ? "Late" : "", unchecked() ? "Unchecked" : "", restated() ? "Restated" : "")
                .filter(word -> !word.isEmpty())
                .map(word -> new Note(word.substring(0, 1), word.substring(1)))
                .toList();
    }

    /** As in {@code 1,000 → 1,003}. Empty unless it was restated. */
    public String change() {
        Long before = row.previousRows();
        Long now = row.rows();
        return !restated() || before == null || now == null
                ? ""
                : Formats.grouped(before) + " → " + Formats.grouped(now);
    }

    /** All that it shows, as in {@code done, late, restated from 1,000 to 1,003 rows}. */
    public String words() {
        String rows = change().isEmpty() ? "" : " from " + change().replace("→", "to") + " rows";
        return Stream.of(
                        given() ? state : "never given",
                        problem ? "needs attention" : "",
                        row.unchanged() ? "nothing changed" : "",
                        late ? "late" : "",
                        unchecked() ? "checks skipped" : "",
                        restated() ? "restated" + rows : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }
}
