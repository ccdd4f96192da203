package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorTextTest extends OnASimulator {
    private static final String VALUE = "a.b@example.com";
    private static final String QUOTING = "Numeric value '" + VALUE + "' is not recognized";
    private static final TableName TABLE = TableName.parse("db.s.orders");

    private final SimulatedTable table = snowflake.create(TABLE.toString());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100038 | A value is not a valid number (error 100038).
            100132 | The query failed (error 100132).
            2753   | The refresh of an input failed (error 002753).
            2712   | The query failed (error 002712).
            """)
    void aFailedRefreshQuotesNoRowEvenIfItsTextSpeaksOfCompilation(int code, String sentence) throws ReadFailure {
        PipelineTable.Failure failure =
                failedRefresh(code, "SQL compilation error: Target table failed to refresh: " + QUOTING);

        assertThat(failure.message()).startsWith(sentence);
        assertThat(failure.queryId()).isNotBlank();
        assertThat(failure.toString()).doesNotContain(VALUE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "UPSTREAM_FAILURE", "99999999999"})
    void aCodeThatIsNotKnownKeepsNoText(String code) {
        assertThat(ErrorText.SAFE.ofRefresh(code, QUOTING)).contains(code).doesNotContain(VALUE);
    }

    @ParameterizedTest
    @ValueSource(ints = {904, 2003, 3001, 91930})
    void anErrorThatNamesObjectsAloneKeepsItsText(int code) throws ReadFailure {
        assertThat(failedRefresh(code, "It is about DB.S.SOURCE").message()).isEqualTo("It is about DB.S.SOURCE");
    }

    @Test
    void aViewThatFailsOnARowHoldsOnlyItselfAndQuotesNothing() throws ReadFailure {
        TableName sound =
                TableName.parse(snowflake.createPlainTable("db.s.sound").name());
        snowflake.inject(Fault.error(100038, QUOTING).on("ORDERS"));

        var tokens = account().commitTokens(Set.of(TABLE, sound));

        assertThat(names(tokens)).containsExactlyInAnyOrder(TABLE, sound);
        assertThat(tokens)
                .filteredOn(token -> token.reading() instanceof TableState.Unreachable)
                .singleElement()
                .asString()
                .contains("ORDERS", "100038")
                .doesNotContain(VALUE);
    }

    @Test
    void compilingACheckQuotesNoRow() {
        assertThat(failedCompilation()).contains("100038").doesNotContain(VALUE);
    }

    @Test
    void fullKeepsEveryText() throws ReadFailure {
        errorText = ErrorText.FULL;

        assertThat(failedRefresh(100038, QUOTING).message()).isEqualTo(QUOTING);
        assertThat(failedCompilation()).contains(QUOTING);
    }

    private String failedCompilation() {
        snowflake.inject(Fault.error(100038, QUOTING).on("EXPLAIN"));
        return failureOf(() -> account().inspection().compile("SELECT 1")).getMessage();
    }

    private PipelineTable.Failure failedRefresh(int code, String text) throws ReadFailure {
        table.refresh();
        pass(Duration.ofMinutes(1));
        table.breakWith(code, text).refresh();
        return account().pipelines(Set.of(TABLE)).get(TABLE).failure();
    }
}
