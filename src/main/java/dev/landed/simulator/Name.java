package dev.landed.simulator;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** A three-part name, each part as Snowflake stores it. The order is SHOW's. */
record Name(String database, String schema, String table) implements Comparable<Name> {
    private static final Pattern PLAIN = Pattern.compile("[A-Z_][A-Z0-9_$]*");
    private static final Comparator<Name> ORDER =
            Comparator.comparing(Name::database).thenComparing(Name::schema).thenComparing(Name::table);

    static Name parse(String text) {
        List<String> parts = parts(text, 3, "database.schema.table");
        return new Name(parts.get(0), parts.get(1), parts.get(2));
    }

    static List<String> parts(String text, int count, String form) {
        List<String> parts = Tokens.nameIn(text);
        if (parts.size() != count) {
            throw new IllegalArgumentException("'" + text + "' is not a name of the form " + form);
        }
        return parts;
    }

    static String quote(String part) {
        return PLAIN.matcher(part).matches() ? part : '"' + part.replace("\"", "\"\"") + '"';
    }

    List<String> parts() {
        return List.of(database, schema, table);
    }

    boolean isIn(List<String> scope) {
        return parts().subList(0, scope.size()).equals(scope);
    }

    @Override
    public int compareTo(Name other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return quote(database) + '.' + quote(schema) + '.' + quote(table);
    }
}
