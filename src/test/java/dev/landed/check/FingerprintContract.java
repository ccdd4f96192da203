package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which interval the statement puts each row in, on any engine that takes Snowflake's SQL. */
abstract class FingerprintContract {
    static final String TIME = "\"an \"\"odd\"\" time; --\"";
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    /** An account with a new table, which has an id and a {@link #TIME} of this type. */
    abstract String url(String table, String type, List<Object> times) throws Exception;

    /** The statement, as far as the engine can run it. */
    abstract String runnable(String sql);

    /** Berlin's clocks go forward on 29 March, and back on 25 October. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE          | 00:00              | 2026-03-26 | 6
            DATE          | 00:00              | 2026-10-22 | 6
            DATE          | 0 0 1 * *          | 2026-01-01 | 4
            DATE          | 0 * * * *          | 2026-10-24 | 60
            TIMESTAMP_NTZ | 00:00              | 2026-03-26 | 6
            TIMESTAMP_NTZ | 00:00              | 2026-10-22 | 6
            TIMESTAMP_NTZ | 02:30              | 2026-10-22 | 6
            TIMESTAMP_NTZ | */15 * * * *       | 2026-10-25 | 24
            TIMESTAMP_LTZ | 00:00              | 2026-03-26 | 6
            TIMESTAMP_LTZ | 00:00              | 2026-10-22 | 6
            TIMESTAMP_LTZ | 0 * * * *          | 2026-10-25 | 8
            TIMESTAMP_TZ  | 00:00              | 2026-03-26 | 6
            TIMESTAMP_TZ  | 00:00              | 2026-10-22 | 6
            TIMESTAMP_TZ  | 5,6 7,19 * * MON-FRI | 2026-10-21 | 30
            """)
    void eachRowCountsInItsOwnInterval(String type, String cron, LocalDate first, int count) throws Exception {
        String table = "late.public.t" + UUID.randomUUID().toString().replace("-", "");
        Trigger trigger =
                config("jdbc:snowflake://127.0.0.1:1/", table, cron).triggers().get(0);
        Cutoff cutoff = trigger.time().cutoff();
        List<Interval> intervals = cutoff.intervalsFrom(
                        cutoff.atOrBefore(first.atStartOfDay(BERLIN).toInstant()))
                .limit(count)
                .toList();
        // Rows lie on each side of every bound, in numbers that tell the intervals apart.
        List<Object> times = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Interval interval = intervals.get(i);
            times.addAll(Collections.nCopies(1 + i % 3, value(type, interval.start())));
            Stream.of(interval.start().minusMillis(1), interval.end().minusMillis(1), interval.end())
                    .forEach(time -> times.add(value(type, time)));
        }
        times.add(null);

        try (JdbcAccount account =
                new JdbcAccount(config(url(table, type, times), table, cron).snowflake())) {
            TableName name = TableName.parse(table);
            Map<String, String> columns = account.columns(name, "t", new CompletableFuture<>());
            assertThat(columns).containsEntry("ID", "NUMBER");
            // A look that starts later must cut the rest in the same way.
            for (List<Interval> asked :
                    List.of(intervals, intervals.subList(count / 2 + 1, count), intervals.subList(1, 2))) {
                FingerprintQuery query = FingerprintQuery.of(columns, name, trigger, asked, account.clock());
                Map<Instant, Intervals.Fingerprint> found = query.read(account.numbers(
                        runnable(query.sql()), FingerprintQuery.COLUMNS, "t", new CompletableFuture<>()));

                assertThat(asked.stream()
                                .map(interval -> found.get(interval.end()).count()))
                        .as(query.sql())
                        .containsExactlyElementsOf(asked.stream()
                                .map(interval -> times.stream()
                                        .filter(Objects::nonNull)
                                        .map(FingerprintContract::instant)
                                        .filter(time ->
                                                !time.isBefore(interval.start()) && time.isBefore(interval.end()))
                                        .count())
                                .toList());
            }
        }
    }

    static Config config(String url, String table, String cron) {
        return Given.config("""
                snowflake: {account: fakesnow, user: any, properties: {password: any}, url: '%s', reader: {warehouse: xs}}
                subscribers: {console: {stdout: {}}}
                triggers:
                  t:
                    tables: %s
                    timezone: Europe/Berlin
                    cutoff: '%s'
                    late-rows: {column: '%s', timezone: Europe/Berlin, ignore: [id, absent]}
                """.formatted(url, table, cron, TIME));
    }

    private static Object value(String type, Instant time) {
        return switch (type) {
            case "DATE" -> LocalDate.ofInstant(time, BERLIN);
            case "TIMESTAMP_NTZ" -> LocalDateTime.ofInstant(time, BERLIN);
            case "TIMESTAMP_TZ" -> time.atOffset(ZoneOffset.ofHours(-11));
            default -> time;
        };
    }

    private static Instant instant(Object value) {
        if (value instanceof LocalDate day) {
            return day.atStartOfDay(BERLIN).toInstant();
        }
        return value instanceof LocalDateTime local
                ? local.atZone(BERLIN).toInstant()
                : Instant.from((TemporalAccessor) value);
    }
}
