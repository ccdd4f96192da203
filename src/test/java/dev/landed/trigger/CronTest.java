package dev.landed.trigger;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
    private static final Instant A_THURSDAY = Instant.parse("2026-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 6 * * SUN-SAT     | 01-01T06 01-02T06 01-03T06 01-04T06
            0 6 * * sun-tue,fri | 01-02T06 01-04T06 01-05T06 01-06T06
            0 6 * * SUN-SUN     | 01-04T06 01-11T06 01-18T06 01-25T06
            0 6 * * SAT-MON     | 01-03T06 01-04T06 01-05T06 01-10T06
            0 6 * * MON/2       | 01-02T06 01-05T06 01-07T06 01-09T06
            0 6 * * MON#1       | 01-05T06 02-02T06 03-02T06 04-06T06
            0 6 * * L5          | 01-30T06 02-27T06 03-27T06 04-24T06
            0 6 ? * MON         | 01-05T06 01-12T06 01-19T06 01-26T06
            0 6 1 * ?           | 01-01T06 02-01T06 03-01T06 04-01T06
            0 11 L * *          | 01-31T11 02-28T11 03-31T11 04-30T11
            0 11 15,L * *       | 01-15T11 01-31T11 02-15T11 02-28T11
            0 11 1,L,15 * *     | 01-01T11 01-15T11 01-31T11 02-01T11
            */60 */24 * * *     | 01-02T00 01-03T00 01-04T00 01-05T00
            @hourly             | 01-01T01 01-01T02 01-01T03 01-01T04
            @daily              | 01-02T00 01-03T00 01-04T00 01-05T00
            @weekly             | 01-04T00 01-11T00 01-18T00 01-25T00
            @monthly            | 02-01T00 03-01T00 04-01T00 05-01T00
            """)
    void theTicksAreTheSameForwardsAndBackwards(String cron, String expected) {
        Cutoff cutoff = new Cutoff(Cron.parse(cron), ZoneId.of("UTC"));

        List<Instant> ticks = cutoff.ticksAfter(A_THURSDAY).limit(4).toList();

        assertThat(ticks.stream().map(tick -> tick.toString().substring(5, 13)).collect(joining(" ")))
                .isEqualTo(expected);
        for (int i = 1; i < ticks.size(); i++) {
            assertThat(cutoff.endedBy(ticks.get(i))).isEqualTo(new Interval(ticks.get(i - 1), ticks.get(i)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6:00             | 06:00 UTC
            30 6 * * *       | 06:30 UTC
            0  6 * * mon-fri | 0 6 * * MON-FRI UTC
            0 6 * * 1/2      | 0 6 * * 1/2 UTC
            */5 * * * 7      | */5 * * * 7 UTC
            @daily           | 00:00 UTC
            """)
    void theTextThatTheStoreKeepsStaysAsItIs(String cron, String stored) {
        assertThat(new Cutoff(Cron.parse(cron), ZoneId.of("UTC"))).hasToString(stored);
    }
}
