package dev.landed.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UtcTextTest {
    private static final DateTimeFormatter REFERENCE = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .appendLiteral('Z')
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    @Test
    void itWritesAndReadsAsTheJdkDoes() {
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            long unit = (long) Math.pow(10, random.nextInt(10));
            Instant time = Instant.ofEpochSecond(
                    random.nextLong(-100_000_000_000L, 400_000_000_000L), random.nextInt(1_000_000_000) / unit * unit);

            assertThat(UtcText.format(time)).isEqualTo(REFERENCE.format(time));
            assertThat(UtcText.parse(UtcText.format(time))).isEqualTo(time);
            assertThat(UtcText.formatAsInstant(time)).isEqualTo(time.toString());
            assertThat(UtcText.parse(time.toString())).isEqualTo(time);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2026-02-30T00:00:00.000Z",
                "2026-05-07T09:00:00.000",
                "2026-05-07 09:00:00.000Z",
                "2026-05-07T09:00:+1.000Z"
            })
    void whatIsNoTimeIsRefused(String text) {
        assertThatThrownBy(() -> UtcText.parse(text)).isInstanceOf(DateTimeParseException.class);
    }
}
