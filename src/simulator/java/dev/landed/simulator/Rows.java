package dev.landed.simulator;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's contents: {@code Rows.of("id", "email").with(1, "a@example.com").with(2, null)}. A value is a string, a
 * number, a Boolean, a LocalDate, a LocalDateTime, an Instant, an OffsetDateTime or null. A column takes its type from its
 * values, unless one follows its name, as in {@code "day DATE"}.
 */
public final class Rows {
    private static final Pattern TYPED = Pattern.compile(
            Stream.of(ColumnType.values()).map(ColumnType::name).collect(joining("|", "(?is)(.+?)(?:\\s+(", "))?")));

    final List<String> columns;
    final List<@Nullable Object[]> values;

    private final Map<String, ColumnType> declared;

    private Rows(List<String> columns, Map<String, ColumnType> declared, List<@Nullable Object[]> values) {
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw new IllegalArgumentException("rows need at least one column, and no name twice, but have " + columns);
        }
        this.columns = columns;
        this.declared = declared;
        this.values = values;
    }

    /** No rows yet. The names are written as in SQL. */
    public static Rows of(String... columns) {
        List<String> names = new ArrayList<>();
        Map<String, ColumnType> types = new HashMap<>();
        for (String column : columns) {
            Matcher parts = TYPED.matcher(column);
            String name = QualifiedName.parts(parts.matches() ? parts.group(1) : column, 1, "column")
                    .get(0);
            names.add(name);
            if (parts.group(2) != null) {
                types.put(name, ColumnType.valueOf(parts.group(2).toUpperCase(Locale.ROOT)));
            }
        }
        return new Rows(List.copyOf(names), types, List.of());
    }

    /** The result of a query in H2's dialect, such as {@code SELECT X AS id FROM SYSTEM_RANGE(1, 1000)}. */
    public static Rows from(String select) {
        try (RowEngine engine = RowEngine.open()) {
            return of(engine.select(select));
        } catch (SnowflakeError e) {
            throw new IllegalArgumentException(String.valueOf(e.getMessage()).replace('\n', ' '), e);
        }
    }

    static Rows of(Result result) {
        return new Rows(
                result.columns().stream().map(Column::label).toList(),
                result.columns().stream()
                        .collect(toMap(Column::label, column -> ColumnType.of(column.type()), (one, twice) -> one)),
                result.rows());
    }

    /** How many of these rows the others lack, counting each copy. */
    long missingFrom(Rows others) {
        List<List<@Nullable Object>> left = values.stream().map(Arrays::asList).collect(toCollection(ArrayList::new));
        others.values.stream().map(Arrays::asList).forEach(left::remove);
        return left.size();
    }

    /** These rows and one more. */
    public Rows with(@Nullable Object... row) {
        // Java passes a lone null as no array at all.
        return withAll(Collections.singletonList(row == null ? new Object[1] : row.clone()));
    }

    public int count() {
        return values.size();
    }

    /** These rows and all of those. */
    public Rows withAll(List<@Nullable Object[]> more) {
        for (@Nullable Object[] row : more) {
            if (row.length != columns.size()) {
                throw new IllegalArgumentException("a row has " + row.length + " values for the columns " + columns);
            }
        }
        List<@Nullable Object[]> all = new ArrayList<>(values);
        all.addAll(more);
        return new Rows(columns, declared, all);
    }

    ColumnType type(int column) {
        return knownType(column).orElse(ColumnType.VARCHAR);
    }

    /** How many digits a column of numbers has after the point. */
    int scale(int column) {
        return cells(column)
                .filter(Number.class::isInstance)
                .mapToInt(cell -> Values.number(cell).scale())
                .reduce(0, Math::max);
    }

    /** The same rows, in which a column with no values has the type that it has in the others. */
    Rows typedLike(Rows others) {
        Map<String, ColumnType> types = new HashMap<>();
        for (Rows rows : List.of(others, this)) {
            for (int i = 0; i < rows.columns.size(); i++) {
                String name = rows.columns.get(i);
                rows.knownType(i).ifPresent(type -> types.put(name, type));
            }
        }
        return new Rows(columns, types, values);
    }

    Rows emptied() {
        return new Rows(columns, Map.of(), List.of()).typedLike(this);
    }

    /** The same rows under the columns of others. One that they lack is NULL. */
    Rows under(Rows others) {
        int[] positions = others.columns.stream().mapToInt(columns::indexOf).toArray();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (@Nullable Object[] row : values) {
            rows.add(IntStream.of(positions)
                    .mapToObj(at -> at < 0 ? null : row[at])
                    .toArray());
        }
        return new Rows(others.columns, declared, rows).typedLike(others);
    }

    private Optional<ColumnType> knownType(int column) {
        return Optional.ofNullable(declared.get(columns.get(column)))
                .or(() -> cells(column)
                        .map(ColumnType::of)
                        .reduce((one, other) -> one == other ? one : ColumnType.VARCHAR));
    }

    private Stream<Object> cells(int column) {
        return values.stream().flatMap(row -> Stream.ofNullable(row[column]));
    }
}
