package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Quirk;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest extends OnASimulator {
    private static final List<String> PIECES = List.of(
            "A", "a", "_", "$", "1", "%", "*", ".", " ", "\"", "'", "\\", "\\n", "\n", ";", "--", "/*", "$$", "?", "{d",
            "}", "é", "表", "🙂", "SELECT");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyLegalNameSurvivesEveryStatement(boolean qualifiedNamesAreUnquoted) throws ReadFailure {
        if (qualifiedNamesAreUnquoted) {
            snowflake.enable(Quirk.QUALIFIED_NAME_IS_UNQUOTED);
        }
        var random = new Random(qualifiedNamesAreUnquoted ? 1 : 2);
        JdbcAccount onePerPage = account(1);
        JdbcAccount account = account();
        for (int i = 0; i < 25; i++) {
            var name = new TableName(identifier(random), identifier(random), identifier(random));
            Instant refreshed = snowflake.create(name.toString()).suspend().refresh();
            var scope = new Scope(name.database(), null, Set.of(TablePattern.exactly(name)));

            assertThat(names(onePerPage.dynamicTables(scope))).containsExactly(name);
            assertThat(names(account.commitTokens(Set.of(name)))).containsExactly(name);
            assertThat(history(account, Map.of(name, refreshed.minusMillis(1))))
                    .isEqualTo(Map.of(name, List.of(new Refresh(refreshed, true))));
            assertThat(account.suspensionReasons(Set.of(name))).isEqualTo(Map.of(name, "USER_SUSPENDED"));
            snowflake.table(name.toString()).drop();
            pass(Duration.ofMinutes(1));
        }
    }

    @Test
    void namesThatDifferOnlyInCaseAreKeptApart() throws ReadFailure {
        Instant upper = snowflake.create("db.s.orders").refresh();
        pass(Duration.ofMinutes(1));
        Instant lower = snowflake.create("db.s.\"orders\"").refresh();
        var upperName = new TableName("DB", "S", "ORDERS");
        var lowerName = new TableName("DB", "S", "orders");

        assertThat(history(account(), Map.of(upperName, START.minusSeconds(1), lowerName, START.minusSeconds(1))))
                .isEqualTo(Map.of(
                        upperName, List.of(new Refresh(upper, true)), lowerName, List.of(new Refresh(lower, true))));
    }

    private static String identifier(Random random) {
        return random.nextInt(4) == 0
                ? "TABLE"
                : random.ints(1 + random.nextInt(5), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining());
    }
}
