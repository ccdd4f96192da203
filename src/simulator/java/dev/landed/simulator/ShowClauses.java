package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The clauses that SHOW statements share: LIKE, IN, STARTS WITH and LIMIT, in that order. */
record ShowClauses(List<String> scope, Predicate<String> names, OptionalLong limit) {
    private static final int MOST_ROWS = 10_000;

    static ShowClauses parse(Query query, boolean schemaAllowed) {
        TokenStream sql = query.sql;
        Predicate<String> names = sql.accept("LIKE") ? like(sql.take(Kind.STRING)) : name -> true;
        List<String> scope = sql.accept("IN")
                ? scope(query, schemaAllowed)
                : query.session.namespace().stream().limit(1).toList();
        String prefix = sql.accept("STARTS", "WITH") ? sql.take(Kind.STRING) : "";
        names = names.and(name -> name.startsWith(prefix));
        OptionalLong limit = sql.accept("LIMIT") ? OptionalLong.of(sql.count()) : OptionalLong.empty();
        if (limit.isPresent() && sql.accept("FROM")) {
            String from = sql.take(Kind.STRING);
            int least = query.model.has(Quirk.SHOW_FROM_IS_INCLUSIVE) ? 0 : 1;
            // The bare name alone is compared, though rows are sorted by database and schema first.
            names = names.and(name -> from.startsWith(prefix) && name.compareTo(from) >= least);
        }
        sql.end();
        if (limit.orElse(1) < 1 || limit.orElse(1) > MOST_ROWS) {
            throw SnowflakeError.invalidValue("LIMIT must be between 1 and 10000 for SHOW statements.");
        }
        if (!query.model.catalog.exists(scope)) {
            throw SnowflakeError.of(2043);
        }
        return new ShowClauses(scope, names, limit);
    }

    <T> List<T> select(Stream<T> candidates, Function<T, String> bareName) {
        List<T> rows = candidates
                .filter(row -> names.test(bareName.apply(row)))
                .limit(limit.orElse(MOST_ROWS + 1))
                .toList();
        if (rows.size() > MOST_ROWS) {
            throw SnowflakeError.of(90153);
        }
        return rows;
    }

    private static List<String> scope(Query query, boolean schemaAllowed) {
        TokenStream sql = query.sql;
        if (sql.accept("ACCOUNT")) {
            return List.of();
        }
        int size = sql.accept("DATABASE") || !schemaAllowed ? 1 : 2;
        if (size == 2) {
            sql.accept("SCHEMA");
        }
        boolean named = sql.atIdentifier() && !sql.sees(0, "STARTS") && !sql.sees(0, "LIMIT");
        return query.qualify(named ? sql.name() : List.of(), size);
    }

    private static Predicate<String> like(String pattern) {
        var regex = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '%' || c == '_') {
                regex.append(c == '%' ? ".*" : ".");
            } else {
                regex.append(
                        Pattern.quote(String.valueOf(c == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : c)));
            }
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}
