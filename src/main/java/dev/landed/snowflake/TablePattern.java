package dev.landed.snowflake;

import dev.landed.base.text.Glob;
import java.util.List;

/** A table name that may have {@code *} in its schema or table part. A quoted {@code *} is just a character. */
public record TablePattern(String database, String schema, boolean wildSchema, String table, boolean wildTable) {

    public static TablePattern parse(String pattern) {
        List<Identifiers.Part> parts = Identifiers.threeParts(pattern);
        if (parts.get(0).wild()) {
            throw Identifiers.invalid(pattern, "has * in its database. Write one pattern per database");
        }
        Identifiers.Part schema = parts.get(1);
        Identifiers.Part table = parts.get(2);
        return new TablePattern(parts.get(0).text(), schema.text(), schema.wild(), table.text(), table.wild());
    }

    public static TablePattern exactly(TableName name) {
        return new TablePattern(name.database(), name.schema(), false, name.table(), false);
    }

    public boolean matches(TableName name) {
        return database.equals(name.database())
                && matchesSchema(name.schema())
                && (wildTable ? Glob.matches(table, name.table()) : table.equals(name.table()));
    }

    public boolean matchesSchema(String name) {
        return wildSchema ? Glob.matches(schema, name) : schema.equals(name);
    }

    @Override
    public String toString() {
        return Identifiers.canonical(database)
                + '.'
                + (wildSchema ? schema : Identifiers.canonical(schema))
                + '.'
                + (wildTable ? table : Identifiers.canonical(table));
    }
}
