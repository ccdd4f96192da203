package dev.landed.simulator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code SELECT list [FROM TABLE(function) [WHERE ... AND ...] [ORDER BY ...] [LIMIT n]]}. */
final class Select {
    private static final Map<String, IntPredicate> COMPARISONS = Map.of(
            "=",
            c -> c == 0,
            "!=",
            c -> c != 0,
            "<>",
            c -> c != 0,
            "<",
            c -> c < 0,
            "<=",
            c -> c <= 0,
            ">",
            c -> c > 0,
            ">=",
            c -> c >= 0);

    private final Query query;
    private final TokenStream sql;

    Select(Query query) {
        this.query = query;
        this.sql = query.sql;
    }

    Result run() {
        // The source is read first, because the select list is checked against its columns.
        int list = sql.mark();
        boolean from = sql.skipPast("FROM");
        Result source = from ? source() : new Result(List.of(), Collections.singletonList(Result.row()));
        int clauses = sql.mark();
        sql.reset(list);
        var expressions = new Expressions(query, source.columns());
        List<Expression> selected = from && sql.accept("*")
                ? IntStream.range(0, source.columns().size())
                        .mapToObj(expressions::column)
                        .toList()
                : sql.separated(",", () -> aliased(expressions.parse()));
        List<@Nullable Object[]> rows = new ArrayList<>(source.rows());
        if (from) {
            sql.expect("FROM");
            sql.reset(clauses);
            narrow(rows, expressions);
        }
        sql.end();
        if (from && !query.model.has(Quirk.FUNCTIONS_NEED_NO_WAREHOUSE)) {
            query.useWarehouse();
        }
        rows.replaceAll(
                row -> selected.stream().map(item -> item.value().in(row)).toArray());
        return new Result(selected.stream().map(Expression::column).toList(), rows);
    }

    private Result source() {
        sql.expect("TABLE", "(");
        Result result = FunctionCall.parse(query).run();
        sql.expect(")");
        return result;
    }

    private Expression aliased(Expression expression) {
        return sql.accept("AS") || sql.atIdentifier() ? expression.labelled(sql.identifier()) : expression;
    }

    private void narrow(List<@Nullable Object[]> rows, Expressions expressions) {
        if (sql.accept("WHERE")) {
            sql.separated("AND", () -> condition(expressions)).forEach(condition -> rows.removeIf(condition.negate()));
        }
        if (sql.accept("ORDER", "BY")) {
            sql.separated(",", () -> order(expressions.parse())).stream()
                    .reduce(Comparator::thenComparing)
                    .ifPresent(rows::sort);
        }
        if (sql.accept("LIMIT")) {
            rows.subList((int) Math.min(sql.count(), rows.size()), rows.size()).clear();
        }
    }

    private Predicate<@Nullable Object[]> condition(Expressions expressions) {
        Expression left = expressions.parse();
        if (sql.accept("IN", "(")) {
            List<Expression> options = sql.separated(",", expressions::parse);
            sql.expect(")");
            return row -> options.stream().anyMatch(option -> holds(left, c -> c == 0, option, row));
        }
        for (var comparison : COMPARISONS.entrySet()) {
            if (sql.accept(comparison.getKey())) {
                Expression right = expressions.parse();
                return row -> holds(left, comparison.getValue(), right, row);
            }
        }
        throw sql.unexpected();
    }

    private static boolean holds(Expression left, IntPredicate comparison, Expression right, @Nullable Object[] row) {
        Object one = left.value().in(row);
        Object other = right.value().in(row);
        return one != null && other != null && comparison.test(Values.compare(one, other));
    }

    private Comparator<@Nullable Object[]> order(Expression key) {
        Comparator<@Nullable Object[]> ascending =
                Comparator.comparing(key.value()::in, Comparator.nullsLast(Values::compare));
        return !sql.accept("ASC") && sql.accept("DESC") ? ascending.reversed() : ascending;
    }
}
