package dev.landed.poll;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** Each scope's last complete read. A read that failed is a problem. */
public final class Scopes {
    private final Handle handle;

    /**
     * When the read began, and how many watched tables it listed.
     *
     * @param cadence how the scope is polled, in words
     * @param learned what the next leader needs to poll it as well
     */
    public record LastRead(String scope, Instant at, int tables, String cadence, String learned) {}

    public Scopes(Tx tx) {
        handle = tx.handle();
    }

    public List<LastRead> all() {
        return handle.select("SELECT * FROM scopes ORDER BY name")
                .map((row, context) -> new LastRead(
                        row.getString("name"),
                        Sql.time(row, "read_at"),
                        row.getInt("tables"),
                        row.getString("cadence"),
                        row.getString("learned")))
                .list();
    }

    public void save(LastRead read) {
        handle.execute("""
                INSERT INTO scopes (name, read_at, tables, cadence, learned) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (name) DO UPDATE SET
                    read_at = excluded.read_at, tables = excluded.tables, cadence = excluded.cadence, learned = excluded.learned
                """, read.scope(), read.at().toEpochMilli(), read.tables(), read.cadence(), read.learned());
    }

    public void keepOnly(Set<String> scopes) {
        List<String> gone = all().stream()
                .map(LastRead::scope)
                .filter(name -> !scopes.contains(name))
                .toList();
        Sql.batch(handle, "DELETE FROM scopes WHERE name = ?", gone, Sql::row);
    }
}
