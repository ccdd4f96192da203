package dev.landed.store;

import dev.landed.base.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Changes of state and operators' actions, in the order in which they happened. */
public final class Timeline {
    /** What the lines about Landed itself are about. No subject's name has a colon. */
    public static final String ABOUT_LANDED = "daemon:landed";

    private static final String AWAY = "away";
    private static final String BACK = "back";
    /** A leader leaves a sign every few seconds, so a shorter silence may be no absence at all. */
    private static final Duration SHORTEST_ABSENCE = Duration.ofSeconds(10);

    /** What a scope's entry says when its outage ends. */
    public static final String READABLE = "readable";

    private final Handle handle;
    private final DaemonRow daemon;

    /**
     * One line of the timeline.
     *
     * @param about a subject's name, {@link #ABOUT_LANDED}, or what one of the {@code about} methods returns
     * @param what a state, an action, or {@code history-unknown}
     * @param actor who acted, or null for the daemon's own entries
     */
    public record Entry(
            String about,
            Instant at,
            String what,
            String detail,
            @Nullable String actor) {

        /** What happened, and to whom unless that is the one whose timeline is being read. */
        public String headline(String reader) {
            if (about.equals(ABOUT_LANDED)) {
                return "Landed " + what;
            }
            return about.equals(reader) ? what : what + " " + about.replaceFirst("^([a-z]+):", "$1 ");
        }
    }

    /** A time in which no replica led. */
    public record Absence(Instant from, Instant to) {
        Duration length() {
            return Duration.between(from, to);
        }
    }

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

    public static String aboutJob(String name) {
        return "job:" + name;
    }

    public static String aboutScope(String name) {
        return "scope:" + name;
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

    /** Adds a line for the start of an absence and one for its end. */
    void addAbsence(Absence absence) {
        Duration length = absence.length();
        if (length.compareTo(SHORTEST_ABSENCE) >= 0) {
            add(List.of(
                    new Entry(ABOUT_LANDED, absence.from(), AWAY, "No replica was leading.", null),
                    new Entry(
                            ABOUT_LANDED,
                            absence.to(),
                            BACK,
                            "Nothing was read, fired or delivered for " + Durations.format(length) + ".",
                            null)));
        }
    }

    /** The latest absences, newest first. */
    public List<Absence> absences(int limit) {
        List<Entry> lines = about(ABOUT_LANDED, 2 * limit);
        // Retention may have taken the start of the oldest.
        return IntStream.range(0, lines.size() / 2)
                .mapToObj(i ->
                        new Absence(lines.get(2 * i + 1).at(), lines.get(2 * i).at()))
                .toList();
    }

    /** The latest entries about one thing, newest first. */
    public List<Entry> about(String about, int limit) {
        return latest("about = ?", about, limit);
    }

    /** The latest entries about one thing that say one of these words, newest first. */
    public List<Entry> about(String about, Enum<?>[] what, int limit) {
        return latest("about = ? AND what IN " + Sql.words(what), about, limit);
    }

    /** The latest actions on any subject of an {@code each} trigger, newest first. */
    public List<Entry> actionsOnSubjectsOf(String trigger, int limit) {
        // The character after a slash is a zero, so this range holds the names of the trigger's subjects.
        return latest("actor IS NOT NULL AND about > ? AND about < ?", trigger + "/", trigger + "0", limit);
    }

    /** The latest actions that make or stop runs, of any subject, newest first. */
    public List<Entry> actionsOnRuns(int limit) {
        // The subquery keeps the planner on the small index of actions.
        return latest(
                "position IN (SELECT position FROM timeline WHERE actor IS NOT NULL)"
                        + " AND what IN ('retry', 'cancel', 'rerun', 'backfill', 'dismiss', 'fire')",
                limit);
    }

    private List<Entry> latest(String condition, Object... valuesThenLimit) {
        return handle.select(
                        "SELECT * FROM timeline WHERE " + condition + " ORDER BY position DESC LIMIT ?",
                        valuesThenLimit)
                .map((row, context) -> new Entry(
                        row.getString("about"),
                        Sql.time(row, "happened_at"),
                        row.getString("what"),
                        row.getString("detail"),
                        row.getString("actor")))
                .list();
    }
}
