package dev.landed.simulator;

import static java.util.stream.Collectors.joining;

import dev.landed.simulator.Lexer.Kind;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One call of {@code HASH_AGG}, which H2 lacks. It becomes a sum of the rows' hashes, so the order of rows does not count,
 * while nulls, duplicates and the order of columns do. The numbers are not Snowflake's.
 *
 * @param arguments in H2's dialect. A wildcard is the only one
 * @param from the token at which the FROM clause of its query starts
 * @param end the token after that clause
 */
record HashAgg(String placeholder, List<String> arguments, boolean wildcard, int from, int end) {
    private static final Set<String> AFTER_FROM = Set.of(
            "WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER", "LIMIT", "UNION", "INTERSECT", "EXCEPT", "MINUS", ";");

    /** Reads a call from just after its opening parenthesis. {@code argument} translates up to the next comma or the call's end. */
    static HashAgg read(TokenStream sql, Supplier<String> argument) {
        boolean wildcard = sql.accept("*");
        List<String> arguments = wildcard ? List.of("*" + excluded(sql)) : sql.separated(",", argument);
        sql.expect(")");
        int after = sql.mark();
        skipTo(sql, Set.of("FROM"), true);
        if (sql.is(Kind.END)) {
            throw SnowflakeError.unsupported("HASH_AGG outside a select list, in the simulator");
        }
        int from = sql.mark();
        skipTo(sql, AFTER_FROM, false);
        int end = sql.mark();
        sql.reset(after);
        // A number, so that a clause which holds it compiles.
        return new HashAgg("0 /* " + UUID.randomUUID() + " */", arguments, wildcard, from, end);
    }

    /** The call in H2's dialect, given the FROM clause of its query. */
    String translated(RowEngine engine, String fromClause) {
        List<Column> columns = engine.describe("SELECT " + String.join(", ", arguments) + " " + fromClause);
        String row = IntStream.range(0, columns.size())
                .mapToObj(i -> comparable(
                        wildcard ? RowEngine.quoted(columns.get(i).label()) : arguments.get(i),
                        columns.get(i).type()))
                .collect(joining(", ", "CAST(JSON_ARRAY(", " NULL ON NULL) AS VARCHAR)"));
        return "CAST(COALESCE(MOD(SUM(CAST(SUBSTRING(HASH('SHA-256', %s) FROM 1 FOR 8) AS BIGINT)), %s), 0) AS BIGINT)"
                .formatted(row, Long.MAX_VALUE);
    }

    /** Values that compare as equal have one hash, whatever their scale or offset. */
    private static String comparable(String value, SqlType type) {
        return switch (type) {
            case FIXED, REAL -> "CAST(" + value + " AS DECFLOAT)";
            case TIMESTAMP_LTZ -> "(" + value + ") AT TIME ZONE 'UTC'";
            case OBJECT ->
                throw SnowflakeError.compilation(1044, "42P13", "Invalid argument types for function 'HASH_AGG'");
            default -> value;
        };
    }

    private static String excluded(TokenStream sql) {
        if (!sql.accept("EXCLUDE")) {
            return "";
        }
        boolean several = sql.accept("(");
        List<String> names = several ? sql.separated(",", sql::identifier) : List.of(sql.identifier());
        if (several) {
            sql.expect(")");
        }
        return names.stream().map(RowEngine::quoted).collect(joining(", ", " EXCEPT (", ")"));
    }

    /** Moves to the next of these words that is in no further parentheses. It leaves the present ones only if it may. */
    private static void skipTo(TokenStream sql, Set<String> words, boolean mayLeave) {
        int depth = 0;
        while (!sql.is(Kind.END)) {
            if (depth == 0 && (words.stream().anyMatch(word -> sql.sees(0, word)) || (!mayLeave && sql.sees(0, ")")))) {
                return;
            }
            depth = Math.max(0, depth + (sql.sees(0, "(") ? 1 : sql.sees(0, ")") ? -1 : 0));
            sql.next();
        }
    }
}
