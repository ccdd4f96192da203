package dev.landed.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.explain.Explanation;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import org.junit.jupiter.api.Test;

/** The world starts at 09:00, and the picture shows the six hours until 15:00. */
class TimeTracksTest extends InAWorld {
    private static final Axis AXIS = new Axis(World.START, World.at("15:00"), Formats.UTC);

    @Test
    void theWindowTheTicksTheDeadlinesAndTheLatenessAreDrawn() {
        filled("db.s.a");
        Explanation why = at15("window: 06:00-12:00, cutoff: '10:30', deadline: 90m");
        Track cutoffs = TimeTracks.cutoff(why, null, AXIS).orElseThrow();

        assertThat(TimeTracks.window(why, null, AXIS).orElseThrow().stretches())
                .extracting(Track.Stretch::span)
                .containsExactly(new Span(0, 50));
        assertThat(cutoffs.marks())
                .extracting(Track.Mark::style, Track.Mark::span)
                .containsExactly(tuple("tick", new Span(25, 0)), tuple("deadline", new Span(50, 0)));
        assertThat(cutoffs.stretches())
                .extracting(Track.Stretch::text, Track.Stretch::span)
                .containsExactly(tuple("late", new Span(50, 50)));
    }

    @Test
    void ticksTooCloseToTellApartAreABandAndMissesThatOverlapOneStretch() {
        filled("db.s.a");
        Track cutoffs = TimeTracks.cutoff(at15("cutoff: '*/5 * * * *', deadline: 85m"), null, AXIS)
                .orElseThrow();

        assertThat(cutoffs.marks()).hasSize(2).allMatch(mark -> mark.span().width() > 0);
        assertThat(cutoffs.stretches()).extracting(Track.Stretch::span).containsExactly(new Span(25, 75));
    }

    private Explanation at15(String keys) {
        return world.configure("triggers: {t: {tables: db.s.a, " + keys + "}}")
                .jumpTo("15:00")
                .why("t");
    }
}
