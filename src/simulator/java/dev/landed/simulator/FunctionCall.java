package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A call of one of INFORMATION_SCHEMA's table functions, with the rules that they share. */
record FunctionCall(Query query, String database, String function, Map<String, Object> arguments) {
    private static final int DEFAULT_LIMIT = 100;
    private static final int HIGHEST_LIMIT = 10_000;

    static FunctionCall parse(Query query) {
        TokenStream sql = query.sql;
        List<String> name = new ArrayList<>(sql.name());
        String written = String.join(".", name);
        if (name.size() == 2 && !query.session.namespace().isEmpty()) {
            name.add(0, query.session.namespace().get(0));
        }
        if (name.size() != 3
                || !name.get(1).equals(Catalog.INFORMATION_SCHEMA)
                || !query.model.catalog.exists(name.subList(0, 1))) {
            throw SnowflakeError.compilation(2004, "42601", "Invalid identifier " + written);
        }
        Map<String, Object> arguments = new HashMap<>();
        long binds = sql.bindsPassed();
        sql.expect("(");
        if (!sql.accept(")")) {
            do {
                String key = sql.take(Kind.WORD);
                sql.expect("=>");
                Object value = Expressions.constant(query);
                if (value == null || arguments.put(key, value) != null) {
                    throw SnowflakeError.invalidValue("Argument " + key + " is NULL or given twice.");
                }
            } while (sql.accept(","));
            sql.expect(")");
        }
        if (sql.bindsPassed() > binds && query.model.has(Quirk.FUNCTIONS_REFUSE_BINDS)) {
            throw SnowflakeError.invalidValue("The arguments of " + name.get(2) + " must be constants.");
        }
        return new FunctionCall(query, name.get(0), name.get(2), arguments);
    }

    Result run() {
        return switch (function) {
            case "DYNAMIC_TABLE_REFRESH_HISTORY" -> RefreshHistory.run(this);
            case "DYNAMIC_TABLES" -> TableDescriptions.dynamicTables(this);
            case "DYNAMIC_TABLE_GRAPH_HISTORY" -> TableDescriptions.graphHistory(this);
            default ->
                throw SnowflakeError.compilation(2004, "42601", "Invalid identifier INFORMATION_SCHEMA." + function);
        };
    }

    void allow(String... known) {
        for (String key : arguments.keySet()) {
            if (!List.of(known).contains(key)) {
                throw SnowflakeError.invalidValue(
                        "invalid argument for function [" + function + "] unexpected argument [" + key + "]");
            }
        }
    }

    List<String> scope() {
        return query.model.has(Quirk.FUNCTIONS_SEE_ONE_DATABASE) ? List.of(database) : List.of();
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(arguments.get(key)).map(Values::text);
    }

    Optional<Instant> time(String key) {
        Object value = arguments.get(key);
        if (value != null && !(value instanceof Instant)) {
            throw SnowflakeError.invalidValue("invalid type for parameter '" + key + "': TIMESTAMP_LTZ is expected");
        }
        return Optional.ofNullable((Instant) value);
    }

    /** What NAME selects. A name that cannot be found, or read, selects nothing. */
    Predicate<QualifiedName> named() {
        List<String> parts = text("NAME").map(TokenStream::nameIn).orElse(null);
        if (parts == null) {
            return name -> true;
        }
        if (parts.isEmpty() || parts.size() > 3) {
            return name -> false;
        }
        return name -> name.table().equals(parts.get(parts.size() - 1))
                && name.parts().subList(3 - parts.size(), 3).equals(parts)
                && (parts.size() == 3 || name.database().equals(database));
    }

    long limit() {
        long limit = Values.number(arguments.getOrDefault("RESULT_LIMIT", DEFAULT_LIMIT))
                .longValue();
        if (limit > HIGHEST_LIMIT) {
            throw SnowflakeError.invalidValue(
                    "Value for parameter RESULT_LIMIT exceeds maximum allowable value (10,000).");
        }
        return limit > 0 ? limit : DEFAULT_LIMIT;
    }
}
