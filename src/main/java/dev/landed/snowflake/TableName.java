package dev.landed.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's three-part name, each part as Snowflake stores it. It prints as the canonical name. */
public record TableName(String database, String schema, String table) implements Comparable<TableName> {

    /** Reads a name as SQL would: unquoted parts fold to upper case, quoted parts are exact. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static TableName parse(String name) {
        List<Identifiers.Part> parts = Identifiers.threeParts(name);
        if (parts.stream().anyMatch(Identifiers.Part::wild)) {
            throw Identifiers.invalid(name, "is a pattern, and one table is needed here. Patterns go under each");
        }
        return new TableName(
                parts.get(0).text(), parts.get(1).text(), parts.get(2).text());
    }

    /** This name if it can be stored and read back. Otherwise the nearest that can. */
    public TableName storable() {
        return new TableName(Identifiers.storable(database), Identifiers.storable(schema), Identifiers.storable(table));
    }

    /** Orders by the UTF-8 bytes of the canonical name, as the run key does. */
    @Override
    public int compareTo(TableName other) {
        return equals(other)
                ? 0
                : Arrays.compareUnsigned(
                        toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
    }

    /** Written out, since every read compares every table's name, and a record's own is slow without the C2 compiler. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName name
                && table.equals(name.table)
                && schema.equals(name.schema)
                && database.equals(name.database);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * database.hashCode() + schema.hashCode()) + table.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return Identifiers.canonical(database)
                + '.'
                + Identifiers.canonical(schema)
                + '.'
                + Identifiers.canonical(table);
    }
}
