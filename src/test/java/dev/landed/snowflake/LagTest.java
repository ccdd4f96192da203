package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LagTest {
    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "90",
            "999999999999",
            "9".repeat(30),
            "-",
            ".",
            " ",
            ",",
            "\n",
            "\0",
            "İ",
            "٣",
            "minute",
            "HOURS",
            "days",
            "s",
            "DOWNSTREAM");

    @Test
    void anyTextIsAPositiveLagOrNone() {
        var random = new Random(1);
        List<Duration> lags = Stream.generate(() -> random.ints(random.nextInt(7), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining()))
                .limit(20_000)
                .flatMap(text -> ListedTableReader.lag(text).stream())
                .toList();

        assertThat(lags).isNotEmpty().allMatch(lag -> lag.compareTo(Duration.ZERO) > 0);
    }

    @Test
    void snowflakesSpellingsAddUp() {
        var random = new Random(2);
        for (int i = 0; i < 1000; i++) {
            int days = random.nextInt(400);
            int hours = random.nextInt(48);
            int seconds = 1 + random.nextInt(5000);
            String plural = random.nextBoolean() ? "s" : "";

            assertThat(ListedTableReader.lag(days + " day" + plural + " " + hours + " HOUR" + plural + ", " + seconds
                            + " second" + plural))
                    .contains(Duration.ofDays(days).plusHours(hours).plusSeconds(seconds));
        }
    }
}
