package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The scalar functions, all of constant arguments. */
final class ScalarFunctions {
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "MILLISECOND",
            ChronoUnit.MILLIS,
            "SECOND",
            ChronoUnit.SECONDS,
            "MINUTE",
            ChronoUnit.MINUTES,
            "HOUR",
            ChronoUnit.HOURS,
            "DAY",
            ChronoUnit.DAYS);

    private ScalarFunctions() {}

    /** Reads a call from just after its opening parenthesis. */
    static Expression call(Query query, String name) {
        LoginSession session = query.session;
        Expression result = switch (name) {
            case "CURRENT_TIMESTAMP" -> Expression.constant(SqlType.TIMESTAMP_LTZ, query.model.commits.read());
            case "CURRENT_WAREHOUSE" -> Expression.constant(SqlType.TEXT, session.warehouse());
            case "CURRENT_ROLE" -> Expression.constant(SqlType.TEXT, session.role());
            case "CURRENT_USER" -> Expression.constant(SqlType.TEXT, session.user());
            case "CURRENT_ACCOUNT" -> Expression.constant(SqlType.TEXT, session.account());
            case "CURRENT_VERSION" -> Expression.constant(SqlType.TEXT, Protocol.SERVER_VERSION);
            case "SYSTEM$LAST_CHANGE_COMMIT_TIME" -> Expression.constant(SqlType.FIXED, commitToken(query));
            case "TO_TIMESTAMP_LTZ", "TO_TIMESTAMP_TZ" ->
                Expression.constant(SqlType.TIMESTAMP_LTZ, toTimestamp(query));
            case "TO_TIMESTAMP_NTZ" -> Expression.constant(SqlType.TIMESTAMP_NTZ, toWallClock(query));
            case "DATEADD" -> Expression.constant(SqlType.TIMESTAMP_LTZ, dateAdd(query));
            default -> throw SnowflakeError.compilation(2140, "42601", "Unknown function " + name);
        };
        query.sql.expect(")");
        return result;
    }

    private static long commitToken(Query query) {
        String text = Values.text(argument(query));
        List<String> parts = TokenStream.nameIn(text);
        if (parts.isEmpty()) {
            throw SnowflakeError.missing("Object", text);
        }
        return query.model.commitToken(query.relation(parts));
    }

    private static Instant toTimestamp(Query query) {
        Object value = argument(query);
        if (query.sql.accept(",") && argument(query) instanceof Number scale) {
            return Values.sinceEpoch(Values.number(value), scale.intValue());
        }
        return Values.timestamp(value);
    }

    private static LocalDateTime toWallClock(Query query) {
        Object value = argument(query);
        if (query.sql.accept(",") && argument(query) instanceof Number scale) {
            return LocalDateTime.ofInstant(Values.sinceEpoch(Values.number(value), scale.intValue()), ZoneOffset.UTC);
        }
        return Values.wallClock(value);
    }

    private static Instant dateAdd(Query query) {
        String word = query.sql.take(query.sql.is(Kind.STRING) ? Kind.STRING : Kind.WORD);
        ChronoUnit unit = UNITS.get(word.toUpperCase(Locale.ROOT).replaceFirst("S$", ""));
        if (unit == null) {
            throw SnowflakeError.compilation(
                    2151, "22023", "[" + word + "] is not a valid date/time component for function DATEADD.");
        }
        query.sql.expect(",");
        long amount = Values.number(argument(query)).longValue();
        query.sql.expect(",");
        return Values.timestamp(argument(query)).plus(amount, unit);
    }

    private static Object argument(Query query) {
        Object value = Expressions.constant(query);
        if (value == null) {
            throw SnowflakeError.invalidValue("The argument may not be NULL.");
        }
        return value;
    }
}
