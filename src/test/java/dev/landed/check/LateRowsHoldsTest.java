package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.Rows;
import dev.landed.trigger.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What happens when a look for late rows cannot answer, or finds bad rows. */
class LateRowsHoldsTest extends WithSales {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sold_on DATE          | id            | DB.S.SALES has no column SOLD_AT. Did you mean SOLD_ON? Correct late-rows.column
            sold_at VARCHAR       | id            | The column SOLD_AT of DB.S.SALES has the type VARCHAR, and late-rows needs a DATE or a TIMESTAMP.
            sold_at TIMESTAMP_NTZ | id            | has the type TIMESTAMP_NTZ, which has no time zone. Name its zone in late-rows.timezone.
            sold_at DATE          | area GEOMETRY | The column AREA of DB.S.SALES has the type GEOMETRY, which Snowflake cannot hash. Add it to late-rows.ignore.
            """)
    void aColumnThatCannotServeHoldsTheSubjectUntilTheTableIsPutRight(String one, String other, String message) {
        sales.refresh(Rows.of(one, other));
        daily(LATE_ROWS, EXPORT);
        pass(16);

        assertThat(world.landed()).isEmpty();
        assertThat(world.why("sales").state()).isEqualTo(State.CHECK_ERROR);
        assertThat(world.why("sales").message())
                .contains("The look for late rows could not answer, so sales is held.", message);
        assertThat(alerts()).singleElement().satisfies(alert -> {
            assertThat(alert.at("/data/detail").asText()).contains(message);
            assertThat(alert.at("/data/next_step").asText()).contains("landed doctor");
        });
        assertThat(looks()).as("it costs no warehouse").isZero();

        land(SALES);
        pass(10);

        assertThat(workOff("export")).containsExactly("05-06");
        assertThat(toldOfTheData()).containsExactly("unhealthy held", "recovered held");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            HASH_AGG | 100038 | Snowflake refused to read DB.S.SALES, with error 100038.
            HASH_AGG | 630    | Shorten late-rows.within
            HASH_AGG | 707    | needs a DATA_RETENTION_TIME_IN_DAYS
            DESCRIBE | 2003   | The reader's role lacks SELECT on DB.S.SALES.
            """)
    void anErrorIsNeverUnchanged(String statement, int code, String message) {
        threeDaysDone(LATE_ROWS);
        snowflake.inject(Fault.error(code, "The value 'private' is wrong").on(statement));
        afterDays(1, lateFor(7));
        assertThat(world.why("sales").message()).contains(message).doesNotContain("private");
        assertThat(workOff("export")).isEmpty();

        snowflake.heal();
        pass(1);

        assertThat(workOff("export")).containsExactly("05-09", "05-07 restated");
    }

    @Test
    void aLookBetweenTicksThatFailsIsTriedAgainThoughNoTableMoves() {
        threeDaysDone("late-rows: {column: sold_at, every: 1m}");
        snowflake.inject(Fault.error(603).on("HASH_AGG"));
        land(lateFor(7));
        pass(2);
        assertThat(world.state("sales")).isEqualTo(State.CHECK_ERROR);

        snowflake.heal();
        pass(10);

        assertThat(restated()).containsExactly("05-07 1>2");
    }

    @Test
    void aFailedCheckHoldsRestatements() {
        threeDaysDone("checks: [not-null: id], recheck: 1m, late-rows: {column: sold_at, every: 1m}");
        land(lateFor(7).with(null, noon(6), 10));
        pass(3);
        assertThat(world.state("sales")).isEqualTo(State.CHECK_FAILED);
        assertThat(restated()).isEmpty();

        land(lateFor(7));
        pass(2);

        assertThat(restated()).containsExactly("05-07 1>2");
        assertThat(toldOfTheData()).containsExactly("unhealthy check-failed", "recovered check-failed");
    }

    @Test
    void aTableThatHasShrunkHoldsRestatements() {
        threeDaysDone("max-row-drop: 50%, late-rows: {column: sold_at, every: 1m}");
        land(NONE.with(6, noon(6), 10));
        pass(3);

        assertThat(world.state("sales")).isEqualTo(State.SHRUNK);
        assertThat(restated()).isEmpty();
    }

    @Test
    void aDayThatWasForcedPastAnErrorIsRestatedWithNoCountBefore() {
        snowflake.inject(Fault.error(603).on("HASH_AGG"));
        daily(LATE_ROWS, EXPORT);
        world.fire("sales", true);
        assertThat(workOff("export")).containsExactly("05-06");

        snowflake.heal();
        pass(1);

        assertThat(restated()).containsExactly("05-06 ?>1");
        assertThat(world.why("sales").lateRows().inWords(world.clock.instant())).endsWith("2026-05-06 was restated.");
    }
}
