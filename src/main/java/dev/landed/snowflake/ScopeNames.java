package dev.landed.snowflake;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of scopes, as status, metrics and health events give them. A scope is what one read covers. */
public final class ScopeNames {
    /** The scope of all tables that are watched with {@code signal: commit}. */
    public static final String COMMIT_TOKENS = "commit-tokens";

    private ScopeNames() {}

    /** The scope of a schema, of a database (no schema), or of the account (neither). */
    public static String of(@Nullable String database, @Nullable String schema) {
        if (database == null) {
            return "account";
        }
        return Identifiers.canonical(database) + (schema == null ? "" : '.' + Identifiers.canonical(schema));
    }

    /** The scopes that could read a schema's dynamic tables, the narrowest first. */
    public static List<String> covering(String database, String schema) {
        return List.of(of(database, schema), of(database, null), of(null, null));
    }
}
