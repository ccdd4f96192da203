package dev.landed.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.time.WallClock;
import dev.landed.deadline.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class ClockChangeTest {
    private static final Instant NEW_YEAR = Instant.parse("2026-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Europe/Berlin       | 02:30     | 04:00 | 2026-03-29T00:00:00Z | Sun 2026-03-29 03:00 CEST | Sun 2026-03-29 04:30 CEST
            Europe/Berlin       | 00:00     | 02:30 | 2026-03-28T12:00:00Z | Sun 2026-03-29 00:00 CET  | Sun 2026-03-29 03:00 CEST
            Europe/Berlin       | 00:00     | 3h    | 2026-03-28T12:00:00Z | Sun 2026-03-29 00:00 CET  | Sun 2026-03-29 04:00 CEST
            Europe/Berlin       | 02:30     | 04:00 | 2026-10-25T00:00:00Z | Sun 2026-10-25 02:30 CET  | Sun 2026-10-25 04:00 CET
            America/New_York    | 0 * * * * | 10m   | 2026-11-01T05:00:00Z | Sun 2026-11-01 01:00 EST  | Sun 2026-11-01 01:10 EST
            America/New_York    | 30 * * * *| 10m   | 2026-03-08T06:30:00Z | Sun 2026-03-08 03:30 EDT  | Sun 2026-03-08 03:40 EDT
            UTC                 | 06:00     | 06:00 | 2026-05-07T00:00:00Z | Thu 2026-05-07 06:00 UTC  | Fri 2026-05-08 06:00 UTC
            UTC                 | 0 0 29 2 *| 90s   | 2026-05-07T00:00:00Z | Tue 2028-02-29 00:00 UTC  | Tue 2028-02-29 00:01:30 UTC
            """)
    void theNextTickAndItsDeadline(ZoneId zone, String ticks, String deadline, Instant now, String tick, String due) {
        Cutoff cutoff = new Cutoff(Cron.parse(ticks), zone);
        Instant next = cutoff.after(now);

        assertThat(WallClock.format(next, zone)).isEqualTo(tick);
        assertThat(WallClock.format(Deadline.parse(deadline).dueFor(next, cutoff), zone))
                .isEqualTo(due);
    }

    @ParameterizedTest
    @FieldSource("dev.landed.trigger.Almanac#ZONES")
    void ticksDeadlinesAndWindowsAgreeWithAClockThatIsWatchedForAYear(String zone) {
        Almanac almanac = new Almanac(zone, NEW_YEAR.minus(Duration.ofDays(70)), NEW_YEAR.plus(Duration.ofDays(435)));
        List<Instant> times = times(almanac);
        for (Almanac.Ticks written : Stream.concat(Almanac.RARE_TICKS.stream(), Almanac.FREQUENT_TICKS.stream())
                .toList()) {
            Cutoff cutoff = new Cutoff(Cron.parse(written.text()), ZoneId.of(zone));
            NavigableMap<Instant, LocalDateTime> ticks = almanac.ticks(written);
            for (Instant time : times) {
                assertThat(List.of(cutoff.atOrBefore(time), cutoff.after(time)))
                        .as("%s around %s", cutoff, time)
                        .isEqualTo(List.of(ticks.floorKey(time), ticks.higherKey(time)));
            }
            times.stream().map(ticks::floorEntry).distinct().forEach(tick -> {
                for (String deadline : List.of("02:15", "03:00", "01:45")) {
                    assertThat(Deadline.parse(deadline).dueFor(tick.getKey(), cutoff))
                            .as("%s for %s of %s", deadline, tick, cutoff)
                            .isEqualTo(almanac.due(tick.getKey(), tick.getValue(), deadline));
                }
            });
        }
        for (Almanac.Hours hours : Almanac.WINDOWS) {
            Window window = new Window(List.of(WeeklyHours.parse(hours.text())), ZoneId.of(zone));
            for (Instant time : times) {
                boolean open = almanac.open(hours, time);
                Instant turns = time.truncatedTo(ChronoUnit.MINUTES);
                while (almanac.open(hours, turns) == open) {
                    turns = turns.plusSeconds(60);
                }
                assertThat(window.isOpen(time)).as("%s at %s", window, time).isEqualTo(open);
                assertThat(open ? window.nextClose(time).orElseThrow() : window.nextOpen(time))
                        .as("%s after %s", window, time)
                        .isEqualTo(turns);
            }
        }
    }

    /** Some from all over the year, and each quarter of an hour near a change, with the instant before it. */
    private static List<Instant> times(Almanac almanac) {
        Stream<Instant> near = almanac.changes().stream()
                .filter(change -> change.atZone(ZoneOffset.UTC).getYear() == 2026)
                .flatMap(change ->
                        IntStream.rangeClosed(-8, 8).mapToObj(quarters -> change.plusSeconds(900L * quarters)))
                .flatMap(time -> Stream.of(time.minusNanos(1), time));
        return Stream.concat(
                        near,
                        new Random(1)
                                .longs(100, 0, Duration.ofDays(365).toMillis())
                                .mapToObj(NEW_YEAR::plusMillis))
                .toList();
    }
}
