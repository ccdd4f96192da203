package dev.landed.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Words;
import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.explain.TableStatus;
import dev.landed.job.RunReport;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The picture of time: tables refresh, the subject is held or not, events come out, and jobs run.
 *
 * @param away the times in which no replica led
 */
record Picture(Axis axis, List<Lane> lanes, List<Track> tracks, List<Span> away) {
    /** From top to bottom. Under them, each job has a track. */
    private static final List<Track.Source> TRACKS =
            List.of(TimeTracks::window, TimeTracks::cutoff, HoldTrack::draw, EventTrack::draw);

    private static final int OF_THE_FASTEST_TABLE = 6;
    private static final int OF_EVERY_TABLE = 2;

    /** Draws the last {@code length} of time or, given none, enough to show several refreshes of each table and the last outcome of each job. */
    static Picture of(Explanation why, EventPage events, @Nullable Duration length) {
        Axis axis = Axis.covering(length == null ? defaultLength(why) : length, why.at(), WhyView.zoneOf(why));
        return new Picture(
                axis,
                why.tables().stream()
                        .map(table -> Lane.of(table, unread(why, table), axis))
                        .toList(),
                Stream.concat(
                                TRACKS.stream().flatMap(source -> source.draw(why, events, axis).stream()),
                                RunTrack.drawAll(why, events, axis))
                        .toList(),
                why.absences().stream()
                        .map(absence -> axis.span(absence.from(), absence.to()))
                        .filter(span -> span.width() > 0)
                        .toList());
    }

    /** Whether it has a mark or a stretch of this style, which the legend must then explain. */
    public boolean shows(String style) {
        return marks().anyMatch(mark -> mark.style().equals(style))
                || tracks.stream()
                        .flatMap(track -> track.stretches().stream())
                        .anyMatch(stretch -> stretch.style().equals(style));
    }

    /** Where lines run through all rows, to show which refresh made which event. A band has none. */
    public List<Double> guides() {
        return marks().filter(mark -> !TimeTracks.STYLES.contains(mark.style()))
                .map(Track.Mark::span)
                .filter(span -> span.width() == 0)
                .map(Span::x)
                .toList();
    }

    private Stream<Track.Mark> marks() {
        return tracks.stream().flatMap(track -> track.marks().stream());
    }

    /** The times in which a table was not read: Landed was away, or reads of its scope failed. */
    private static List<Timeline.Absence> unread(Explanation why, TableStatus table) {
        List<Timeline.Absence> unread = new ArrayList<>(why.absences());
        Instant end = why.at();
        for (Timeline.Entry change : why.stateChanges()) {
            if (change.what().equals(Words.of(State.UNREACHABLE))
                    && table.scope() != null
                    && List.of(change.detail().split(", ", -1))
                            .contains(table.scope().name())) {
                unread.add(new Timeline.Absence(change.at(), end));
            }
            end = change.at();
        }
        return unread;
    }

    private static Duration defaultLength(Explanation why) {
        List<TableStatus> tables = why.tables().stream()
                .filter(table -> !table.landings().isEmpty())
                .toList();
        Optional<Instant> fastest =
                tables.stream().map(table -> reach(table, OF_THE_FASTEST_TABLE)).max(Comparator.naturalOrder());
        Instant from = Stream.concat(fastest.stream(), tables.stream().map(table -> reach(table, OF_EVERY_TABLE)))
                .min(Comparator.naturalOrder())
                .orElse(requireNonNullElse(why.since(), why.at()));
        // With a cutoff, the picture reaches back to the awaited tick, if that has passed.
        Instant tick = why.time() == null ? null : why.time().awaitedTick();
        if (tick != null && tick.isBefore(from)) {
            from = tick;
        }
        Instant oldestOutcome = why.jobs().stream()
                .flatMap(job -> Stream.ofNullable(job.lastOutcome()))
                .map(RunReport::since)
                .reduce(from, BinaryOperator.minBy(Comparator.naturalOrder()));
        return Duration.between(oldestOutcome, why.at());
    }

    /** How far back one must look to see this many of a table's refreshes. */
    private static Instant reach(TableStatus table, int refreshes) {
        return table.landings()
                .get(Math.min(refreshes, table.landings().size()) - 1)
                .dataTimestamp();
    }
}
