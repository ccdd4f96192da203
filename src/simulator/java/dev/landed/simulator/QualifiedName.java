package dev.landed.simulator;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** A three-part name, each part as Snowflake stores it. The order is SHOW's. */
record QualifiedName(String database, String schema, String table) implements Comparable<QualifiedName> {
    private static final Pattern PLAIN = Pattern.compile("[A-Z_][A-Z0-9_$]*");
    private static final Comparator<QualifiedName> ORDER = Comparator.comparing(QualifiedName::database)
            .thenComparing(QualifiedName::schema)
            .thenComparing(QualifiedName::table);

    static QualifiedName parse(String text) {
        List<String> parts = parts(text, 3, "database.schema.table");
        return new QualifiedName(parts.get(0), parts.get(1), parts.get(2));
    }

    static List<String> parts(String text, int count, String form) {
        List<String> parts = TokenStream.nameIn(text);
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
    public int compareTo(QualifiedName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return quote(database) + '.' + quote(schema) + '.' + quote(table);
    }
}
