package dev.landed.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.TableName;
import dev.landed.testing.Fakesnow;
import dev.landed.testing.World;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Trigger;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On fakesnow and sqlglot, as outside judges of the dialect. fakesnow has neither Time Travel nor HASH_AGG. */
class FingerprintIT extends FingerprintContract {

    @Override
    String url(String table, String type, List<Object> times) throws Exception {
        String rows = times.stream()
                .map(time -> time == null ? "(1, NULL)" : "(1, '" + written(time) + "')")
                .collect(joining(", "));
        Fakesnow.shared()
                .execute(
                        "CREATE DATABASE IF NOT EXISTS late",
                        "CREATE SCHEMA IF NOT EXISTS late.public",
                        "CREATE TABLE " + table + " (id INT, " + TIME + " " + type + ")",
                        "INSERT INTO " + table + " VALUES " + rows);
        // Its DESCRIBE needs a current database.
        return Fakesnow.shared().url() + "&db=LATE&schema=PUBLIC";
    }

    @Override
    String runnable(String sql) {
        // DuckDB rounds a time to its second, where Snowflake cuts it.
        return sql.replaceFirst("EPOCH_SECOND, (.*?)\\) AS ", "EPOCH_SECOND, DATE_TRUNC(SECOND, $1)) AS ")
                .replaceFirst(" AT\\(TIMESTAMP => .*?\\)\\)", "")
                .replaceFirst("HASH_AGG\\(.*?\\)\\)", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "TIMESTAMP_NTZ", "TIMESTAMP_TZ"})
    void theWholeStatementParsesAsSnowflakes(String type) throws Exception {
        Trigger trigger =
                config(Fakesnow.shared().url(), "a.b.c", "00:00").triggers().get(0);
        List<Interval> year =
                trigger.time().cutoff().intervalsFrom(World.START).limit(365).toList();
        String sql = FingerprintQuery.of(
                        Map.of("ID", "NUMBER", Identifiers.column(TIME), type),
                        TableName.parse("a.b.c"),
                        trigger,
                        year,
                        World.START)
                .sql();

        assertThat(Fakesnow.shared().syntaxTree(sql))
                .startsWith("Select(")
                .containsSubsequence("HashAgg(", "Star(", "except", "HistoricalData(")
                .doesNotContain("Anonymous(");
    }

    private static String written(Object time) {
        if (time instanceof LocalDateTime local) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local);
        }
        return time instanceof OffsetDateTime zoned
                ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(zoned)
                : time.toString();
    }
}
