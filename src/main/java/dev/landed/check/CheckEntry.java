package dev.landed.check;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.OneOf;
import dev.landed.base.yaml.Scalars;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a trigger's {@code checks}. */
final class CheckEntry {
    private static final int LONGEST_DEFAULT_NAME = 190;
    private static final ValueType<String> A_COLUMN = ValueTypes.text(Identifiers::column);
    private static final ValueType<TableName> A_TABLE = ValueTypes.text(TableName::parse);

    private static final Keys ACCEPTED = new Keys("accepted-values");
    private static final Key<Optional<String>> COLUMN = ACCEPTED.required("column", A_COLUMN, "The column");
    private static final Key<Optional<List<String>>> VALUES =
            ACCEPTED.required("values", ValueTypes.EXACT_TEXTS, "The values that it may have, besides null");

    private static final Keys LINK = new Keys("relationships");
    private static final Key<Optional<String>> CHILD =
            LINK.required("column", A_COLUMN, "The column that refers to another table");
    private static final Key<Optional<TableName>> TO =
            LINK.required("to", A_TABLE, "That table. It need not be watched");
    private static final Key<Optional<String>> FIELD = LINK.required("field", A_COLUMN, "The column of that table");

    static final Keys KEYS = new Keys("check");
    private static final OneOf<Expectation> EXPECTATION = KEYS.oneOf(
            List.of(
                    new Alternative<>(
                            "not-null",
                            columns().map(Expectation.NotNull::new),
                            "A column, or a list. Counts the rows in which any of them is null"),
                    new Alternative<>(
                            "unique",
                            columns().map(Expectation.Unique::new),
                            "A column, or a list that is one compound key. Counts the keys that appear more than once, except those with a null"),
                    new Alternative<>(
                            "accepted-values",
                            ACCEPTED.type().map(CheckEntry::accepted),
                            "Counts the distinct values that are not listed"),
                    new Alternative<>(
                            "relationships",
                            LINK.type().map(CheckEntry::link),
                            "Counts the rows that refer to no row of another table. Null refers to nothing, and passes"),
                    new Alternative<>(
                            "sql",
                            required(ValueTypes.text(UserSql::query)).map(Expectation.NoRows::new),
                            "Counts the rows of your own SELECT. In it, `{{ table }}` is the check's table at `as_of`, and `{{ table DB.SCHEMA.NAME }}` any other")));
    private static final Key<Optional<String>> NAME = KEYS.optional(
            "name",
            ValueTypes.text(CheckEntry::name),
            "Its name in events, metrics and `why`. The default is its kind and columns, as in `not-null-customer_id`");
    private static final Key<Optional<TableName>> TABLE =
            KEYS.optional("table", A_TABLE, "One of `tables` or `requires`. It is needed when `tables` has several");
    private static final Key<Optional<String>> WHERE = KEYS.optional(
            "where",
            ValueTypes.text(UserSql::fragment),
            "A SQL condition. Only the table's rows that meet it are checked");
    private static final Key<Long> MAX_FAILURES =
            KEYS.withDefault("max-failures", ValueTypes.COUNT, "0", "The highest count that passes");
    private static final Key<CheckSeverity> SEVERITY = KEYS.withDefault(
            "severity",
            ValueTypes.choice(CheckSeverity.class),
            "error",
            "`error` holds the trigger. `warn` never does, and is only reported");

    private static final Key<Optional<Boolean>> SNAPSHOT = KEYS.optional(
            "snapshot",
            ValueTypes.BOOLEAN,
            "With `false`, this check reads the live tables and not those at `as_of`. A `sql` with no `{{ table }}` needs that, and so does a table with no Time Travel");

    private enum CheckSeverity {
        ERROR,
        WARN
    }

    private CheckEntry() {}

    /**
     * Reads a trigger's checks.
     *
     * @param inputs the trigger's named tables, of which none fires if it has {@code each}
     * @param hasAsOf false if the trigger itself says {@code snapshot: false}
     */
    static List<DataCheck> read(List<Section> entries, List<Input> inputs, boolean hasAsOf) {
        Set<String> names = new HashSet<>();
        for (Section entry : entries) {
            if (entry.get(NAME).filter(name -> !names.add(name)).isPresent()) {
                entry.value(NAME).problem("is the name of another check of this trigger");
            }
        }
        List<DataCheck> checks = new ArrayList<>();
        for (Section entry : entries) {
            String where = entry.get(WHERE).orElse(null);
            long maxFailures = entry.get(MAX_FAILURES);
            boolean blocking = entry.get(SEVERITY) == CheckSeverity.ERROR;
            entry.get(EXPECTATION)
                    .ifPresent(expectation -> checks.add(new DataCheck(
                            entry.get(NAME).orElseGet(() -> unused(defaultName(expectation), names)),
                            table(entry, expectation, inputs),
                            expectation,
                            where,
                            maxFailures,
                            blocking,
                            live(entry, expectation, hasAsOf))));
        }
        return List.copyOf(checks);
    }

    private static @Nullable TableName table(Section entry, Expectation expectation, List<Input> inputs) {
        Optional<TableName> named = entry.get(TABLE);
        if (named.isPresent() && inputs.stream().noneMatch(input -> input.name().equals(named.get()))) {
            entry.value(TABLE).problem("is not one of this trigger's tables. Add it to tables or requires");
        }
        List<TableName> firing =
                inputs.stream().filter(Input::fires).map(Input::name).toList();
        boolean readsIt = !(expectation instanceof Expectation.NoRows own)
                || UserSql.tablesIn(own.sql()).contains(Optional.empty());
        if (readsIt && firing.size() > 1 && !entry.value(TABLE).isSet()) {
            entry.value(TABLE).problem("is required, because the trigger has several tables");
        }
        if (!readsIt && entry.value(WHERE).isSet()) {
            entry.value(WHERE).problem("filters {{ table }}, which this check's sql does not use");
        }
        return named.or(() -> firing.stream().findFirst()).orElse(null);
    }

    private static boolean live(Section entry, Expectation expectation, boolean hasAsOf) {
        Optional<Boolean> snapshot = entry.get(SNAPSHOT);
        boolean live = !snapshot.orElse(true);
        if (!hasAsOf && snapshot.orElse(false)) {
            entry.value(SNAPSHOT).problem("cannot be true, since the trigger has snapshot: false and so no as_of");
        }
        if (hasAsOf && !live && expectation instanceof Expectation.NoRows own) {
            if (UserSql.tablesIn(own.sql()).isEmpty()) {
                entry.value("sql")
                        .problem(
                                "has no {{ table }}, so it would pass on other rows than the job gets. Write {{ table }}"
                                        + " or {{ table DB.SCHEMA.NAME }} for each table, or give this check snapshot: false");
            } else if (UserSql.namesATableItself(own.sql())) {
                entry.value("sql")
                        .warn("names a table itself, and so reads it live beside the rows at as_of."
                                + " Write {{ table DB.SCHEMA.NAME }}, unless it has no Time Travel");
            }
        }
        return live;
    }

    private static String defaultName(Expectation expectation) {
        String name = "sql";
        if (expectation instanceof Expectation.NotNull notNull) {
            name = "not-null-" + String.join("-", notNull.columns());
        } else if (expectation instanceof Expectation.Unique unique) {
            name = "unique-" + String.join("-", unique.columns());
        } else if (expectation instanceof Expectation.AcceptedValues accepted) {
            name = "accepted-values-" + accepted.column();
        } else if (expectation instanceof Expectation.Relationships link) {
            name = "relationships-" + link.column();
        }
        name = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]", "_");
        return name.substring(0, Math.min(name.length(), LONGEST_DEFAULT_NAME));
    }

    /** Takes the name, or if it is taken, the name with the lowest number that is free. */
    private static String unused(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free); number++) {
            free = name + "-" + number;
        }
        return free;
    }

    private static String name(String text) {
        Scalars.require(
                DataCheck.LEGAL_NAME.matcher(text).matches(),
                "must be up to 200 letters, digits, dots, hyphens and underscores");
        return text;
    }

    private static ValueType<List<String>> columns() {
        return required(A_COLUMN.nonEmptyList())
                .map(columns -> columns.stream().distinct().toList());
    }

    /** An alternative may be written with no value, and a check that has none would otherwise vanish. */
    private static <T> ValueType<T> required(ValueType<T> type) {
        return new ValueType<>(value -> value.required().isSet() ? type.read(value) : Optional.empty(), type.schema());
    }

    private static Expectation accepted(Section section) {
        return new Expectation.AcceptedValues(
                section.get(COLUMN).orElse(""), section.get(VALUES).orElse(List.of()));
    }

    private static Expectation link(Section section) {
        return new Expectation.Relationships(
                section.get(CHILD).orElse(""),
                section.get(TO).orElse(new TableName("", "", "")),
                section.get(FIELD).orElse(""));
    }
}
