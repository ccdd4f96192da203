package dev.landed.trigger;

import static dev.landed.base.yaml.ValueTypes.COUNT;
import static dev.landed.base.yaml.ValueTypes.DURATION;
import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.text;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import java.time.Duration;
import java.util.Optional;

/** Reads one entry of a trigger's {@code tables} or {@code requires}. */
public final class TableEntry {
    public static final String NO_COMMIT = "cannot be used with signal: commit, which has no timestamp or row count";

    public static final Keys KEYS = new Keys("table");
    public static final Key<Optional<TableName>> NAME =
            KEYS.required("name", text(TableName::parse), "`database.schema.table`");
    private static final Key<Signal> SIGNAL = KEYS.withDefault(
            "signal",
            choice(Signal.class),
            "refresh",
            "`refresh` for a dynamic table, or `commit` for a plain table or a view");
    private static final Key<Optional<Duration>> MAX_AGE =
            KEYS.optional("max-age", DURATION, "Holds the trigger while the table's data is older");
    private static final Key<Optional<Long>> MIN_ROWS = KEYS.optional(
            "min-rows",
            COUNT,
            "Holds the trigger while the table has fewer rows. With `checks`, an empty table is held unless this is 0");
    private static final Key<Optional<Duration>> STALE_AFTER = KEYS.optional(
            "stale-after",
            DURATION,
            "The age at which the table is reported stale. The default is twice its target lag, and at least 5m");

    public static final Key<Optional<String>> TIME_COLUMN =
            KEYS.optional("time-column", text(Identifiers::column), "For `late-rows`, this table's own `column`");

    /** A table's name, or a map with the name and its limits. */
    static final ValueType<Section> TYPE = KEYS.typeOr(NAME);

    private TableEntry() {}

    static Optional<Input> read(Section entry, boolean fires) {
        Signal signal = entry.get(SIGNAL);
        if (signal == Signal.COMMIT) {
            if (entry.value(MAX_AGE).isSet()) {
                entry.value(MAX_AGE).problem(NO_COMMIT);
            }
            // Zero asks for no count. It only lets a checked table be empty.
            if (entry.get(MIN_ROWS).orElse(0L) > 0) {
                entry.value(MIN_ROWS).problem(NO_COMMIT);
            }
        }
        if (entry.place().load().ofTeam() && entry.value(STALE_AFTER).isSet()) {
            entry.value(STALE_AFTER)
                    .problem("cannot be used in a team's file, since a stale table alerts everyone who reads it."
                            + " To hold this trigger while the data is old, use max-age");
        }
        Duration maxAge = entry.get(MAX_AGE).orElse(null);
        Long minRows = entry.get(MIN_ROWS).orElse(null);
        Duration staleAfter = entry.get(STALE_AFTER).orElse(null);
        return entry.get(NAME).map(name -> new Input(name, signal, fires, maxAge, minRows, staleAfter));
    }
}
