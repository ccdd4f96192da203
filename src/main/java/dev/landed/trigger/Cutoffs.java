package dev.landed.trigger;

import static java.util.stream.Collectors.toMap;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** Since when each trigger has had its present cutoff. Ticks that had passed by then are never late. */
public final class Cutoffs {
    private final Handle handle;

    private record StoredCutoff(String trigger, String definition, Instant since) {}

    public Cutoffs(Tx tx) {
        handle = tx.handle();
    }

    /** By name, for those of the triggers that have a cutoff. One that is new or edited has had it since now. */
    public Map<String, Instant> since(Collection<Trigger> triggers, Instant now) {
        Map<String, String> definitions = definitions(triggers);
        Map<String, Instant> since = new HashMap<>();
        definitions.keySet().forEach(trigger -> since.put(trigger, now));
        Sql.byKeys(
                        handle,
                        "SELECT * FROM cutoffs WHERE trigger_name IN (<keys>)",
                        definitions.keySet(),
                        Cutoffs::cutoff)
                .stream()
                .filter(stored -> stored.definition().equals(definitions.get(stored.trigger())))
                .forEach(stored -> since.put(stored.trigger(), stored.since()));
        return since;
    }

    /** Notes which cutoffs are new, edited or gone. A removed trigger keeps its row, as it keeps its cursors. */
    public void follow(Collection<Trigger> triggers, Instant now) {
        Map<String, String> definitions = definitions(triggers);
        Sql.batch(
                handle,
                """
                INSERT INTO cutoffs (trigger_name, definition, since) VALUES (?, ?, ?)
                ON CONFLICT (trigger_name) DO UPDATE SET definition = excluded.definition, since = excluded.since
                WHERE cutoffs.definition != excluded.definition
                """,
                definitions.entrySet(),
                cutoff -> Sql.row(cutoff.getKey(), cutoff.getValue(), now.toEpochMilli()));
        Set<String> stored = handle.select("SELECT trigger_name FROM cutoffs")
                .mapTo(String.class)
                .set();
        List<String> gone = triggers.stream()
                .map(Trigger::name)
                .filter(name -> stored.contains(name) && !definitions.containsKey(name))
                .toList();
        Sql.batch(handle, "DELETE FROM cutoffs WHERE trigger_name = ?", gone, Sql::row);
    }

    private static Map<String, String> definitions(Collection<Trigger> triggers) {
        return triggers.stream()
                .filter(trigger -> trigger.time().cutoff() != null)
                .collect(toMap(
                        Trigger::name, trigger -> String.valueOf(trigger.time().cutoff()), (first, same) -> first));
    }

    private static StoredCutoff cutoff(ResultSet row, StatementContext context) throws SQLException {
        return new StoredCutoff(row.getString("trigger_name"), row.getString("definition"), Sql.time(row, "since"));
    }
}
