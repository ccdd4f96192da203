package dev.landed.store;

import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Brings a store to this program's format. */
final class Migrations {
    /** The number of the last file in {@code db/migration}. Knowing it spares a current store Flyway's start-up. */
    static final int FORMAT = 3;

    static final String HISTORY = "flyway_schema_history";
    private static final int ATTEMPTS = 3;

    private Migrations() {}

    /** The store's format, or 0 if it is empty. A store that this program must not touch is refused. */
    static int format(Engine engine, Handle handle, String account) {
        int format = format(engine, handle);
        if (format > 0) {
            refuseAnotherAccount(engine, handle, format, account);
        }
        return format;
    }

    /** The same, whichever account it belongs to. */
    static int format(Engine engine, Handle handle) {
        if (!engine.hasTable(handle, HISTORY)) {
            engine.requireRightToCreate(handle);
            return 0;
        }
        int format = handle.select(
                        "SELECT coalesce(max(CAST(version AS INTEGER)), 0) FROM " + HISTORY + " WHERE success")
                .mapTo(int.class)
                .one();
        refuseLaterFormat(engine, format);
        return format;
    }

    static void refuseLaterFormat(Engine engine, int format) {
        if (format > FORMAT) {
            throw new StoreFailure(
                    ("%s has format %d, and this version of Landed knows formats up to %d. It was left untouched."
                                    + " Run the newer version, or restore a backup from before the upgrade.")
                            .formatted(engine.describe(), format, FORMAT));
        }
    }

    static void refuseAnotherAccount(Engine engine, Handle handle, int format, String account) {
        String table = format == 1 ? "daemon" : "daemon_state";
        Optional<String> owner = handle.select("SELECT account FROM " + table + " WHERE account IS NOT NULL")
                .mapTo(String.class)
                .findOne();
        if (owner.isPresent() && !owner.get().equalsIgnoreCase(account)) {
            throw new StoreFailure(
                    "%s belongs to account %s, not %s. It was left untouched. Give each account its own store."
                            .formatted(engine.describe(), owner.get(), account));
        }
    }

    static void apply(Engine engine, DataSource source, @Nullable String schema) {
        FluentConfiguration flyway = Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(source)
                .locations("classpath:db/migration")
                .placeholders(engine.placeholders());
        if (schema != null) {
            flyway.schemas(schema);
        }
        // Flyway locks while it migrates, but replicas that start together can still collide in creating the schema.
        for (int attempt = 1; ; attempt++) {
            try {
                flyway.load().migrate();
                return;
            } catch (FlywayException e) {
                if (String.valueOf(e.getMessage()).contains("non-empty schema") && attempt == ATTEMPTS) {
                    throw new StoreFailure(
                            engine.describe()
                                    + " holds tables that are not Landed's. Give Landed a file, a database or a store.schema of its own.");
                }
                if (attempt == ATTEMPTS) {
                    throw StoreFailure.of(engine.describe(), e);
                }
            }
        }
    }
}
