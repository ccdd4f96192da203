package dev.landed.store;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Changes of state and operators' actions, in the order in which they happened. */
public final class Timeline {
    private final Handle handle;
    private final DaemonRow daemon;

    /**
     * One line of the timeline.
     *
     * @param about a subject's name, or one of {@link #aboutTrigger} and {@link #aboutSubscriber}
     * @param what a state, an action, or {@code history-unknown}
     * @param actor who acted, or null for the daemon's own entries
     */
    public record Entry(
            String about,
            Instant at,
            String what,
            String detail,
            @Nullable String actor) {}

    Timeline(Handle handle, DaemonRow daemon) {
        this.handle = handle;
        this.daemon = daemon;
    }

    public static String aboutTrigger(String name) {
        return "trigger:" + name;
    }

    public static String aboutSubscriber(String name) {
        return "subscriber:" + name;
    }

    public void add(List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        long first = daemon.positions(entries.size());
        List<Integer> indexes = IntStream.range(0, entries.size()).boxed().toList();
        Sql.batch(
                handle,
                "INSERT INTO timeline (position, about, happened_at, what, detail, actor) VALUES (?, ?, ?, ?, ?, ?)",
                indexes,
                i -> {
                    Entry entry = entries.get(i);
                    return Sql.row(
                            first + i,
                            entry.about(),
                            entry.at().toEpochMilli(),
                            entry.what(),
                            entry.detail(),
                            entry.actor());
                });
    }

    /** The latest entries about one thing, newest first. */
    public List<Entry> about(String about, int limit) {
        return handle.select("SELECT * FROM timeline WHERE about = ? ORDER BY position DESC LIMIT ?", about, limit)
                .map((row, context) -> new Entry(
                        about,
                        Sql.time(row, "happened_at"),
                        row.getString("what"),
                        row.getString("detail"),
                        row.getString("actor")))
                .list();
    }
}
