package dev.landed.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.simulator.Lexer.Kind;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses literals, bind variables, columns, paths, casts and calls. */
final class Expressions {
    private final Query query;
    private final TokenStream sql;
    private final List<Column> source;

    Expressions(Query query, List<Column> source) {
        this.query = query;
        this.sql = query.sql;
        this.source = source;
    }

    static @Nullable Object constant(Query query) {
        return new Expressions(query, List.of()).parse().value().in(Result.row());
    }

    Expression parse() {
        int start = sql.mark();
        Expression expression = primary();
        if (sql.accept(":")) {
            expression = path(expression, sql.separated(".", sql::key));
        }
        while (sql.accept("::")) {
            expression = expression.cast(type());
        }
        return expression.column().label().isEmpty()
                ? expression.labelled(sql.textSince(start).toUpperCase(Locale.ROOT))
                : expression;
    }

    Expression column(int index) {
        return new Expression(source.get(index), row -> row[index]);
    }

    private Expression primary() {
        if (sql.is(Kind.STRING)) {
            return Expression.constant(SqlType.TEXT, sql.take(Kind.STRING));
        }
        if (sql.is(Kind.NUMBER) || sql.sees(0, "-")) {
            String digits = (sql.accept("-") ? "-" : "") + sql.take(Kind.NUMBER);
            return Expression.constant(digits.contains(".") ? SqlType.REAL : SqlType.FIXED, Values.number(digits));
        }
        if (sql.accept("NULL")) {
            return Expression.constant(SqlType.TEXT, null);
        }
        if (sql.sees(0, "TRUE") || sql.sees(0, "FALSE")) {
            return Expression.constant(SqlType.BOOLEAN, Boolean.valueOf(sql.take(Kind.WORD)));
        }
        if (sql.accept("?")) {
            return bound();
        }
        String name = sql.identifier();
        if (sql.accept("(")) {
            return ScalarFunctions.call(query, name);
        }
        int index = source.stream().map(Column::label).toList().indexOf(name);
        if (index < 0) {
            throw sql.invalidIdentifier(name);
        }
        return column(index);
    }

    private Expression bound() {
        JsonNode binding = query.bindings.path(Long.toString(sql.bindsPassed()));
        if (binding.isMissingNode()) {
            throw SnowflakeError.compilation(2049, "42601", "Bind variable ? not set.");
        }
        String text = binding.path("value").textValue();
        String type = binding.path("type").asText();
        if (text != null && type.startsWith("TIMESTAMP")) {
            return Expression.constant(
                    SqlType.TIMESTAMP_LTZ, Values.sinceEpoch(Values.number(text.split(" ", 2)[0]), 9));
        }
        return Expression.constant(SqlType.TEXT, text).cast(type.equals("FIXED") ? SqlType.FIXED : SqlType.TEXT);
    }

    private static Expression path(Expression root, List<String> keys) {
        if (root.column().type() != SqlType.OBJECT) {
            throw SnowflakeError.compilation(1044, "42P13", "Invalid argument types for function 'GET'");
        }
        String pointer = "/" + String.join("/", keys);
        return Expression.of(
                SqlType.VARIANT,
                row -> root.value().in(row) instanceof JsonNode json
                                && !json.at(pointer).isMissingNode()
                        ? json.at(pointer)
                        : null);
    }

    private SqlType type() {
        String name = sql.take(Kind.WORD);
        return switch (name) {
            case "STRING", "TEXT", "VARCHAR" -> SqlType.TEXT;
            case "NUMBER", "INT", "INTEGER", "BIGINT" -> SqlType.FIXED;
            case "TIMESTAMP_LTZ", "TIMESTAMP_TZ" -> SqlType.TIMESTAMP_LTZ;
            default -> throw SnowflakeError.compilation(2040, "42601", "Unsupported data type '" + name + "'.");
        };
    }
}
