package dev.landed.simulator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's contents: {@code Rows.of("id", "email").with(1, "a@example.com").with(2, null)}. A value is a string, a
 * number, a Boolean, an Instant or null, and a column takes its type from its values.
 */
public final class Rows {
    final List<String> columns;
    final List<@Nullable Object[]> values;

    Rows(List<String> columns, List<@Nullable Object[]> values) {
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw new IllegalArgumentException("rows need at least one column, and no name twice, but have " + columns);
        }
        this.columns = columns;
        this.values = values;
    }

    /** No rows yet. The names are written as in SQL. */
    public static Rows of(String... columns) {
        return new Rows(
                Stream.of(columns)
                        .map(name -> QualifiedName.parts(name, 1, "column").get(0))
                        .toList(),
                List.of());
    }

    /** The result of a query in H2's dialect, such as {@code SELECT X AS id FROM SYSTEM_RANGE(1, 1000)}. */
    public static Rows from(String select) {
        try (RowEngine engine = RowEngine.open()) {
            Result result = engine.select(select);
            return new Rows(result.columns().stream().map(Column::label).toList(), result.rows());
        } catch (SnowflakeError e) {
            throw new IllegalArgumentException(String.valueOf(e.getMessage()).replace('\n', ' '), e);
        }
    }

    /** These rows and one more. */
    public Rows with(@Nullable Object... row) {
        // Java passes a lone null as no array at all.
        return withAll(Collections.singletonList(row == null ? new Object[1] : row.clone()));
    }

    public int count() {
        return values.size();
    }

    Rows withAll(List<@Nullable Object[]> more) {
        for (@Nullable Object[] row : more) {
            if (row.length != columns.size()) {
                throw new IllegalArgumentException("a row has " + row.length + " values for the columns " + columns);
            }
        }
        List<@Nullable Object[]> all = new ArrayList<>(values);
        all.addAll(more);
        return new Rows(columns, all);
    }

    /** The same rows under other columns. One that they lack is NULL. */
    Rows under(List<String> others) {
        int[] positions = others.stream().mapToInt(columns::indexOf).toArray();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (@Nullable Object[] row : values) {
            rows.add(IntStream.of(positions)
                    .mapToObj(at -> at < 0 ? null : row[at])
                    .toArray());
        }
        return new Rows(others, rows);
    }
}
