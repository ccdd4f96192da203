package dev.landed.replay;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.config.Config;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Says what each trigger would have done over a history. The lines depend on nothing but the two, and none is aligned with
 * another, so that {@code diff} shows only what an edit changes.
 */
public final class Replay {
    private static final String INDENT = "  ";

    private final Config config;
    private final History history;
    private final boolean summary;
    private final Consumer<String> out;
    private final List<TableName> tables;

    /** @param summary whether to leave out the single events and deadlines */
    public Replay(Config config, History history, boolean summary, Consumer<String> out) {
        this.config = config;
        this.history = history;
        this.summary = summary;
        this.out = out;
        tables = history.tables.keySet().stream().sorted().toList();
    }

    /** Prints one subject after another, and keeps only their totals. */
    public void print() {
        out.accept("Replay from %s to %s (%s), as a new daemon that sees every refresh as it lands."
                .formatted(
                        Phrases.time(history.from),
                        Phrases.time(history.until),
                        length(Duration.between(history.from, history.until))));
        for (Trigger trigger : config.triggers().stream()
                .sorted(Comparator.comparing(Trigger::name))
                .toList()) {
            out.accept("");
            out.accept(trigger.name());
            BlindSpots.whyNotReplayable(trigger, history)
                    .ifPresentOrElse(why -> out.accept(INDENT + "Not replayed: " + why), () -> play(trigger));
        }
    }

    private void play(Trigger trigger) {
        List<Subject> subjects = trigger.perTable()
                ? tables.stream().filter(trigger::selects).map(trigger::subject).toList()
                : List.of(trigger.subject());
        Totals totals = new Totals();
        for (Subject subject : subjects) {
            SubjectPlayer.Played played = new SubjectPlayer(subject, history).play();
            totals.add(played);
            if (!summary) {
                list(
                        played,
                        Subject.tableOf(subject.name())
                                .map(table -> INDENT + table)
                                .orElse(""));
            }
        }
        if (trigger.perTable()) {
            out.accept(INDENT + "subjects: " + subjects.size());
        }
        out.accept(INDENT + "events: " + totals.events);
        if (trigger.time().deadline() != null) {
            out.accept(INDENT + "missed deadlines: " + totals.missed);
        }
        totals.holds.forEach((state, time) -> {
            if (time.toSeconds() > 0) {
                out.accept(INDENT + Words.of(state) + ": " + length(time));
            }
        });
        if (totals.unknown.toSeconds() > 0) {
            out.accept(INDENT + "unknown: " + length(totals.unknown));
        }
        BlindSpots.of(trigger, config, history, totals.unknown.toSeconds() > 0, totals.unknownIds)
                .forEach(spot -> out.accept(INDENT + "History cannot tell " + spot));
    }

    private void list(SubjectPlayer.Played played, String table) {
        Stream<String> events = played.events().stream()
                .map(event -> String.join(
                        INDENT,
                        Phrases.time(event.time()),
                        requireNonNullElse(event.id(), "(id unknown)"),
                        Words.of(event.reason())
                                + (event.tick() == null ? "" : " for cutoff " + Phrases.time(event.tick()))));
        Stream<String> missed = played.missed().stream()
                .map(miss -> Phrases.time(miss.dueAt()) + "  late for cutoff " + Phrases.time(miss.tick()) + ", until "
                        + (miss.endedAt() == null ? "the end" : Phrases.time(miss.endedAt())));
        // Each line begins with its time.
        Stream.concat(missed, events)
                .sorted(Comparator.comparing(line -> line.substring(0, line.indexOf(' '))))
                .forEach(line -> out.accept(INDENT + line + table));
    }

    /** To the second, since two units would hide a change of minutes in a hold of days. */
    private static String length(Duration time) {
        return String.format(
                Locale.ROOT, "%dh %02dm %02ds", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    private static final class Totals {
        final Map<State, Duration> holds = new EnumMap<>(State.class);
        Duration unknown = Duration.ZERO;
        long events;
        long missed;
        boolean unknownIds;

        void add(SubjectPlayer.Played played) {
            played.holds().forEach((state, time) -> holds.merge(state, time, Duration::plus));
            unknown = unknown.plus(played.unknown());
            events += played.events().size();
            missed += played.missed().size();
            unknownIds |= played.events().stream().anyMatch(event -> event.id() == null);
        }
    }
}
