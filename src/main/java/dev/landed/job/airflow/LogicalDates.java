package dev.landed.job.airflow;

import dev.landed.event.LandedInterval;
import dev.landed.event.RunKey;
import dev.landed.event.template.Template;
import dev.landed.job.NewAttempt;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a run's logical date. A DAG takes each date once, so the attempts, reruns and subjects of one day differ in
 * their microseconds, which {@code ds} and {@code ts_nodash} do not show.
 */
final class LogicalDates {
    /** With a thousand subjects in one DAG, two keys give the same microseconds on one day in three. */
    private static final int CHOICES = 4;

    private static final Duration SHORTEST_DAY = Duration.ofHours(20);

    private LogicalDates() {}

    /** The dates to offer, each if those before it are taken. It is empty if the run has no date. */
    static List<String> of(NewAttempt attempt, @Nullable Template template) {
        if (template == null) {
            LandedInterval interval = attempt.event().landedData().interval();
            return interval == null
                    ? List.of()
                    : inTheSecondOf(start(interval), attempt.key()).toList();
        }
        String text = template.fill(attempt.values());
        try {
            Instant given = text.contains(":")
                    ? OffsetDateTime.parse(text.replace(' ', 'T')).toInstant()
                    : midnight(text);
            return Stream.concat(Stream.of(given.toString()), inTheSecondOf(given, attempt.key()))
                    .toList();
        } catch (DateTimeParseException e) {
            // Airflow reads more forms, and says what is wrong with the others.
            return List.of(text);
        }
    }

    /** Airflow's {@code ds} is the date in UTC, so a day's start moves to the nearest time that has the local date there. */
    private static Instant start(LandedInterval interval) {
        if (Duration.between(interval.start(), interval.end()).compareTo(SHORTEST_DAY) < 0) {
            return interval.start();
        }
        Instant first = midnight(interval.date());
        Instant last = first.plus(Duration.ofDays(1)).minusSeconds(1);
        return Collections.min(List.of(Collections.max(List.of(interval.start(), first)), last));
    }

    private static Instant midnight(String date) {
        return LocalDate.parse(date).atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    /** None is the whole second, which belongs to the DAG's own schedule. */
    private static Stream<String> inTheSecondOf(Instant date, String key) {
        return IntStream.range(0, CHOICES)
                .mapToObj(choice -> RunKey.hash(List.of(key, Integer.toString(choice))))
                .map(hash -> 1 + Long.parseLong(hash, 0, 12, 16) % 999_999)
                .map(micros -> date.truncatedTo(ChronoUnit.SECONDS)
                        .plus(micros, ChronoUnit.MICROS)
                        .toString());
    }
}
