package dev.landed.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.explain.Knowledge;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.explain.TableStatus;
import dev.landed.poll.StoredTable.Landing;
import dev.landed.snowflake.Signal;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class PictureTest {
    private static final Instant NOW = Instant.parse("2026-05-07T10:00:00Z");
    /** Three seconds to each hundredth of its width. */
    private static final Axis FIVE_MINUTES = Axis.covering(Duration.ofMinutes(5), NOW, Formats.UTC);

    private static final Status.ScopeStatus READ = new Status.ScopeStatus("A.B", NOW, false, 1, "", null);

    @Test
    void aRefreshRunsFromItsDataTimestampToItsLandingAndIsCutAtTheEdge() {
        Lane lane =
                Lane.of(table(READ, landing(60, 30), landing(330, 270), landing(500, 400)), List.of(), FIVE_MINUTES);

        assertThat(lane.refreshes()).extracting(Lane.Bar::span).containsExactly(new Span(0, 10), new Span(80, 10));
        assertThat(lane.unknown()).isEmpty();
    }

    @Test
    void lagClimbsAndDropsAtALandingToTheAgeOfItsData() {
        LagCurve lag = Lane.of(table(READ, landing(60, 30), landing(150, 120)), List.of(), FIVE_MINUTES)
                .lag();

        assertThat(lag.peak()).isEqualTo(Duration.ofMinutes(2));
        assertThat(lag.points()).isEqualTo("60.0,100.0 60.0,75.0 90.0,0.0 90.0,75.0 100.0,50.0 100.0,100.0");
        assertThat(lag.target()).isEqualTo(50);
    }

    @Test
    void nothingIsDrawnAsKnownBeforeTheFirstLandingOrAfterReadsBeganToFail() {
        var failing = new Status.ScopeStatus("A.B", ago(90), false, 1, "", "refused");

        Lane lane = Lane.of(table(failing, landing(160, 150)), List.of(), FIVE_MINUTES);

        assertThat(lane.unknown()).containsExactly(new Span(0, 50), new Span(70, 30));
        assertThat(lane.lag().peak()).isEqualTo(Duration.ofSeconds(70));
    }

    @Test
    void aDataTimestampAheadOfOurClockStaysInsideThePicture() {
        Lane lane = Lane.of(table(READ, landing(-20, 30)), List.of(), FIVE_MINUTES);

        assertThat(lane.refreshes()).extracting(Lane.Bar::span).containsExactly(new Span(90, 0));
        assertThat(lane.lag().peak()).isZero();
    }

    @Test
    void holdsFollowOneAnother() {
        Explanation why = why(
                State.WAITING,
                15,
                List.of(),
                entry(30, "waiting"),
                entry(150, "too-old"),
                entry(900, "waiting"),
                entry(950, "skewed"));

        assertThat(holds(why))
                .extracting(Track.Stretch::text, Track.Stretch::span)
                .containsExactly(
                        tuple("waiting", new Span(0, 50)),
                        tuple("too-old", new Span(50, 40)),
                        tuple("waiting", new Span(90, 10)));
    }

    @Test
    void aHoldOlderThanTheTimelineIsStillDrawn() {
        assertThat(holds(why(State.PAUSED, 900_000, List.of())))
                .extracting(Track.Stretch::text, Track.Stretch::span)
                .containsExactly(tuple("paused", new Span(0, 100)));
    }

    @Test
    void theAxisReachesTheSlowestTablesRefreshes() {
        List<TableStatus> tables =
                List.of(table(READ, landing(40, 30)), table(READ, landing(3_000, 2_900), landing(6_600, 6_500)));

        Picture picture = Picture.of(why(State.WAITING, 30, tables), new EventPage(NOW, List.of(), null), null);

        assertThat(picture.axis().length()).isEqualTo(Duration.ofHours(6));
    }

    @Test
    void ticksFallOnRoundTimesAndMidnightNamesItsDay() {
        assertThat(Axis.covering(Duration.ofHours(20), NOW, Formats.UTC).ticks())
                .extracting(Axis.Tick::label)
                .containsExactly("12:00", "16:00", "20:00", "May 7", "04:00", "");
    }

    @Test
    void ticksFollowTheClockOfTheZoneAcrossItsChange() {
        Axis axis =
                Axis.covering(Duration.ofDays(7), Instant.parse("2026-04-01T22:00:00Z"), ZoneId.of("Europe/Berlin"));

        assertThat(axis.ticks())
                .filteredOn(tick -> List.of("Mar 28", "Mar 31").contains(tick.label()))
                .extracting(Axis.Tick::x)
                .containsExactly(
                        axis.x(Instant.parse("2026-03-27T23:00:00Z")), axis.x(Instant.parse("2026-03-30T22:00:00Z")));
    }

    @Test
    void aShortHoldThatWasAProblemIsWideEnoughToSee() {
        Explanation why =
                why(State.WAITING, 29, List.of(), entry(29, "waiting"), entry(30, "too-old"), entry(900, "waiting"));

        assertThat(HoldTrack.draw(why, new EventPage(NOW, List.of(), null), FIVE_MINUTES)
                        .orElseThrow()
                        .drawn())
                .first()
                .extracting(Track.Stretch::text, Track.Stretch::span)
                .containsExactly("too-old", new Span(90, 0.6));
    }

    private static Instant ago(int seconds) {
        return NOW.minusSeconds(seconds);
    }

    private static Landing landing(int dataAge, int seenAge) {
        return new Landing(ago(dataAge), ago(seenAge));
    }

    private static Timeline.Entry entry(int age, String what) {
        return new Timeline.Entry("job", ago(age), what, "", null);
    }

    private static TableStatus table(Status.ScopeStatus scope, Landing... newestFirst) {
        Landing last = newestFirst[0];
        return new TableStatus(
                "A.B.C",
                Signal.REFRESH,
                true,
                TableStatus.Presence.FILLED,
                scope,
                last.seenAt(),
                last.dataTimestamp(),
                null,
                1L,
                Duration.ofMinutes(1),
                false,
                null,
                List.of(newestFirst),
                List.of());
    }

    private static Explanation why(State state, int age, List<TableStatus> tables, Timeline.Entry... newestFirst) {
        return new Explanation(
                Explanation.Kind.SUBJECT,
                "job",
                "job",
                state,
                state.severity(),
                ago(age),
                null,
                List.of(),
                "",
                "",
                List.of(),
                List.of(),
                List.of(),
                null,
                NOW,
                new Knowledge("a", NOW, null),
                tables,
                List.of(),
                null,
                null,
                new SubjectPage(List.of(), 0, 0),
                List.of(),
                List.of(),
                List.of(),
                List.of(newestFirst),
                List.of());
    }

    private static List<Track.Stretch> holds(Explanation why) {
        return HoldTrack.draw(why, new EventPage(NOW, List.of(), null), FIVE_MINUTES)
                .orElseThrow()
                .stretches();
    }
}
