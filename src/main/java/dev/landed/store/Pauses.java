package dev.landed.store;

import dev.landed.text.Words;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The triggers, subscribers and jobs that are paused. */
public final class Pauses {
    private final Handle handle;

    public enum Kind {
        TRIGGER,
        SUBSCRIBER,
        JOB
    }

    public record Pause(Instant since, String actor) {}

    Pauses(Handle handle) {
        this.handle = handle;
    }

    public Map<String, Pause> of(Kind kind) {
        return handle.select("SELECT * FROM pauses WHERE kind = ?", Words.of(kind))
                .map((row, context) ->
                        Map.entry(row.getString("name"), new Pause(Sql.time(row, "since"), row.getString("actor"))))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** Pauses, and says whether it was running. */
    public boolean add(Kind kind, String name, Pause pause) {
        return handle.execute(
                        "INSERT INTO pauses (kind, name, since, actor) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        Words.of(kind),
                        name,
                        pause.since().toEpochMilli(),
                        pause.actor())
                > 0;
    }

    /** Resumes, and returns the pause that this ends. */
    public Optional<Pause> remove(Kind kind, String name) {
        Optional<Pause> ended = Optional.ofNullable(of(kind).get(name));
        handle.execute("DELETE FROM pauses WHERE kind = ? AND name = ?", Words.of(kind), name);
        return ended;
    }
}
