package dev.landed.store;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The triggers, subscribers and jobs that are paused. */
public final class Pauses {
    private final Handle handle;
    private final Timeline timeline;

    public enum Kind {
        TRIGGER,
        SUBSCRIBER,
        JOB
    }

    /** A pause. {@code until} is when the leader ends it, or null if only a resume does. */
    public record Pause(
            Instant since,
            String actor,
            @Nullable String reason,
            @Nullable Instant until) {

        /** The reason and the end, to follow the words on who paused: {@code " (backfill; ends in 2h)"}, or nothing. */
        public String terms(Instant now) {
            String end = until == null
                    ? null
                    : (until.isAfter(now) ? "ends " : "was due to end ") + Phrases.relative(until, now);
            String both = Stream.of(reason, end).filter(Objects::nonNull).collect(joining("; "));
            return both.isEmpty() ? "" : " (" + both + ")";
        }
    }

    /** What is paused. */
    public record Paused(Kind kind, String name) {
        String about() {
            return switch (kind) {
                case TRIGGER -> Timeline.aboutTrigger(name);
                case SUBSCRIBER -> Timeline.aboutSubscriber(name);
                case JOB -> Timeline.aboutJob(name);
            };
        }
    }

    Pauses(Handle handle, Timeline timeline) {
        this.handle = handle;
        this.timeline = timeline;
    }

    public Map<String, Pause> of(Kind kind) {
        return handle.select("SELECT * FROM pauses WHERE kind = ?", Words.of(kind))
                .map((row, context) -> Map.entry(
                        row.getString("name"),
                        new Pause(
                                Sql.time(row, "since"),
                                row.getString("actor"),
                                row.getString("reason"),
                                Sql.timeOrNull(row, "ends_at"))))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    public boolean has(Kind kind, String name) {
        return Sql.number(handle, "SELECT count(*) FROM pauses WHERE kind = ? AND name = ?", Words.of(kind), name) > 0;
    }

    /** What has a pause whose time is over. */
    public List<Paused> over(Instant now) {
        return handle.select("SELECT kind, name FROM pauses WHERE ends_at <= ? ORDER BY kind, name", now.toEpochMilli())
                .map((row, context) ->
                        new Paused(Words.parse(Kind.class, row.getString("kind")), row.getString("name")))
                .list();
    }

    /** Pauses unless it is paused already, and says whether it was running. */
    public boolean add(Kind kind, String name, Pause pause) {
        return handle.execute(
                        "INSERT INTO pauses (kind, name, since, actor, reason, ends_at) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        Words.of(kind),
                        name,
                        pause.since().toEpochMilli(),
                        pause.actor(),
                        pause.reason(),
                        pause.until() == null ? null : pause.until().toEpochMilli())
                > 0;
    }

    /**
     * Pauses, with a line in the timeline, and says whether that changed anything. A pause that goes on takes the new
     * end, even none, so that an earlier pause's end cannot cut this one short. It keeps its reason unless one is given.
     */
    public boolean begin(Paused what, Pause asked) {
        Pause before = of(what.kind()).get(what.name());
        Pause pause = before == null
                ? asked
                : new Pause(
                        before.since(),
                        before.actor(),
                        asked.reason() == null ? before.reason() : asked.reason(),
                        asked.until());
        if (pause.equals(before)) {
            return false;
        }
        remove(what);
        add(what.kind(), what.name(), pause);
        String length = asked.until() == null
                ? (before == null || before.until() == null ? null : "until it is resumed")
                : "for " + Durations.format(Duration.between(asked.since(), asked.until()));
        String detail =
                Stream.of(length, asked.reason()).filter(Objects::nonNull).collect(joining(": "));
        timeline.add(List.of(new Timeline.Entry(what.about(), asked.since(), "pause", detail, asked.actor())));
        return true;
    }

    /** Ends a pause, with a line in the timeline, and returns it. {@code actor} is null if its time was over. */
    public Optional<Pause> end(Paused what, @Nullable String actor, Instant now) {
        Optional<Pause> pause = Optional.ofNullable(of(what.kind()).get(what.name()));
        if (pause.isPresent()) {
            remove(what);
            timeline.add(List.of(new Timeline.Entry(
                    what.about(), now, "resume", actor == null ? "The pause's time was over." : "", actor)));
        }
        return pause;
    }

    private void remove(Paused what) {
        handle.execute("DELETE FROM pauses WHERE kind = ? AND name = ?", Words.of(what.kind()), what.name());
    }
}
