package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LateRowsSettingsTest {
    private static final String LOGIN =
            "snowflake: {account: acme, user: LANDED, token: t, warehouse: XS, reader: {warehouse: XS}}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables: a.b.c, late-rows: {column: at}                                               | late-rows: needs cutoff
            tables: a.b.c, cutoff: '00:00', late-rows: {within: 3d}                              | late-rows.column: is required
            tables: a.b.c, cutoff: '00:00', late-rows: {column: 'to_date(at)'}                   | late-rows.column:
            tables: a.b.c, cutoff: '00:00', late-rows: {column: at, within: 0s}                  | late-rows.within:
            tables: a.b.c, cutoff: '00:00', late-rows: {column: at, timezone: Berlin}            | late-rows.timezone:
            tables: a.b.c, cutoff: '0 * * * *', late-rows: {column: at, within: 10001h}          | more than 10,000 intervals
            tables: a.b.c, cutoff: '* * * 6 *', late-rows: {column: at}                          | more than 10,000 intervals
            tables: a.b.c, cutoff: '00:00', snapshot: false, late-rows: {column: at}             | snapshot: cannot be false with late-rows
            tables: a.b.c, cutoff: '00:00', fire-on: change, late-rows: {column: at}             | fire-on: cannot be change with late-rows
            tables: [{name: a.b.c, time-column: at}], cutoff: '00:00'                            | time-column: works only under tables
            tables: a.b.c, requires: [{name: a.b.d, time-column: at}], cutoff: '00:00', late-rows: {column: at} | time-column: works only under tables
            """)
    void whatCannotWorkIsRefused(String keys, String problem) {
        assertThat(new Yaml(folder).problems(LOGIN + "triggers: {t: {" + keys + "}}"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void tenThousandIntervalsAreAllowed() {
        assertThat(Given.quality("cutoff: '0 * * * *', late-rows: {column: at, within: 10000h}")
                        .lateRows()
                        .within())
                .hasHours(10_000);
    }

    @Test
    void itNeedsTheReader() {
        assertThat(new Yaml(folder)
                        .problems("triggers: {t: {tables: a.b.c, cutoff: '00:00', late-rows: {column: at}}}"))
                .containsExactly(
                        "triggers.t.late-rows: need snowflake.reader, which names the warehouse that reads the rows");
    }

    @ParameterizedTest
    @CsvSource({"UTC, Z", "Etc/UTC, Z", "Europe/London,"})
    void onlyATriggerInUtcGivesAWallClockItsZone(String zone, ZoneId assumed) {
        assertThat(Given.quality("timezone: " + zone + ", cutoff: '00:00', late-rows: {column: at}")
                        .lateRows()
                        .zone())
                .isEqualTo(assumed);
    }
}
