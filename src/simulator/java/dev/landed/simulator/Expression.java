package dev.landed.simulator;

import org.jspecify.annotations.Nullable;

/** A parsed expression: its column in a result, and its value in a row of the source. */
record Expression(Column column, Value value) {
    @FunctionalInterface
    interface Value {
        @Nullable
        Object in(@Nullable Object[] row);
    }

    static Expression of(SqlType type, Value value) {
        return new Expression(new Column("", type), value);
    }

    static Expression constant(SqlType type, @Nullable Object constant) {
        return of(type, row -> constant);
    }

    Expression labelled(String label) {
        return new Expression(new Column(label, column.type()), value);
    }

    Expression cast(SqlType type) {
        return of(type, row -> Values.cast(value.in(row), type));
    }
}
