package dev.landed.problem;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What is going wrong now, and since when. */
public final class Faults {
    private final Handle handle;

    public enum Kind {
        SCOPE,
        SUBSCRIBER,
        JOB,
        HISTORY,
        STORE_SIZE,
        CONFIGURATION,
        /** A team's files are broken. The name is its prefix. */
        TEAM
    }

    /** A fault. {@code name} is the scope's, the subscriber's or the job's, and empty for the kinds of which there is one. */
    public record Fault(Kind kind, String name, Instant since, String message) {}

    public Faults(Tx tx) {
        handle = tx.handle();
    }

    public List<Fault> all() {
        return handle.select("SELECT * FROM faults ORDER BY kind, name")
                .map((row, context) -> new Fault(
                        Words.parse(Kind.class, row.getString("kind")),
                        row.getString("name"),
                        Sql.time(row, "since"),
                        row.getString("message")))
                .list();
    }

    public Optional<Fault> find(Kind kind, String name) {
        return all().stream()
                .filter(fault -> fault.kind() == kind && fault.name().equals(name))
                .findFirst();
    }

    /** Raises a fault, or with a null message clears it. A fault that goes on keeps the time at which it began. */
    public void set(Kind kind, String name, @Nullable String message, Instant now) {
        if (message == null) {
            handle.execute("DELETE FROM faults WHERE kind = ? AND name = ?", Words.of(kind), name);
            return;
        }
        // PostgreSQL's text cannot hold NUL, and a message may quote anything.
        handle.execute("""
                INSERT INTO faults (kind, name, since, message) VALUES (?, ?, ?, ?)
                ON CONFLICT (kind, name) DO UPDATE SET message = excluded.message WHERE faults.message != excluded.message
                """, Words.of(kind), name, now.toEpochMilli(), message.replace('\0', '?'));
    }

    public void keepOnly(Kind kind, Set<String> names) {
        all().stream()
                .filter(fault -> fault.kind() == kind && !names.contains(fault.name()))
                .forEach(fault -> set(kind, fault.name(), null, fault.since()));
    }
}
