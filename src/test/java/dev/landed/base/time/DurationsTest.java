package dev.landed.base.time;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "500ms,PT0.5S",
        "30S,PT30S",
        "1h30m,PT90M",
        "7d,P7D",
        "1 minutes,PT1M",
        "'1 hour, 5 seconds',PT1H5S",
        "0s,PT0S"
    })
    void bothSpellingsAreRead(String text, Duration duration) {
        assertThat(Durations.parse(text)).isEqualTo(duration);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "15", "1.5h", "-1s", "1w", "1,000s", "DOWNSTREAM", "1h and then", "999999999999d"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageStartingWith("'" + text + "' is ");
    }

    @Test
    void anyTextIsADurationThatCanBePrintedAndReadBackOrAClearError() {
        List<String> pieces =
                List.of("0", "1", "59", "999999", "ms", "s", "m", "H", "d", "days", " ", ",", ".", "-", "İ", "٣");
        Random random = new Random(1);
        int parsed = 0;
        for (int i = 0; i < 30_000; i++) {
            String text = random.ints(random.nextInt(7), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            Duration duration;
            try {
                duration = Durations.parse(text);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("'" + text + "' is ");
                continue;
            }
            parsed++;
            assertThat(Durations.parse(Durations.format(duration))).isBetween(duration.dividedBy(2), duration);
        }
        assertThat(parsed).isGreaterThan(500);
    }
}
