package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.landed.snowflake.TableState;
import dev.landed.store.Tx;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the intervals whose rows have changed since their last event, in one transaction, and says when to look again. */
public final class Restatements {
    private final Tx tx;
    private final Map<String, LateLooks.Look> stored;
    private final Map<String, LateLooks.Look> taken = new HashMap<>();

    /**
     * What a look has found.
     *
     * @param baseline entries that only get a new fingerprint
     * @param changed entries as they are stored, oldest first, which need an event
     * @param more whether further ones have changed than were asked for
     */
    public record Found(List<Intervals.Entry> baseline, List<Intervals.Entry> changed, boolean more) {}

    public Restatements(Tx tx, List<Subject> subjects) {
        this.tx = tx;
        stored = new LateLooks(tx)
                .of(subjects.stream()
                        .filter(subject -> subject.trigger().quality().lateRows() != null)
                        .map(Subject::name)
                        .toList());
    }

    /** From when a look between ticks is wanted, if one is. After an edit it is wanted at once, for a baseline. */
    public Optional<Instant> nextLook(Subject subject, Function<Input, TableState> readings, Instant now) {
        LateRows late = subject.trigger().quality().lateRows();
        if (late == null) {
            return Optional.empty();
        }
        LateLooks.Look present = LateLooks.Look.of(subject, readings, now);
        LateLooks.Look last = lastLike(subject, present);
        if (last == null || last.hasMoreToDo()) {
            return Optional.of(now);
        }
        return Optional.ofNullable(late.every())
                .filter(any -> !last.versions().equals(present.versions()))
                .map(last.at()::plus);
    }

    /** What to store with an interval's event from this round. Null if the interval is not watched. */
    public static Intervals.@Nullable Fingerprint rowsOf(
            Subject subject, Interval interval, @Nullable CheckRound round) {
        if (subject.trigger().quality().lateRows() == null) {
            return null;
        }
        Map<Instant, Intervals.Fingerprint> found = round == null ? null : round.fingerprints();
        return found == null ? Intervals.Fingerprint.UNKNOWN : found.get(interval.end());
    }

    /**
     * Compares the fingerprints of a round that has passed with those on record. A forced round ran no checks, and so restates nothing.
     *
     * @param live the intervals that get an event from this round anyway
     */
    public Found compare(Subject subject, @Nullable CheckRound round, List<Interval> live, int most) {
        if (subject.trigger().quality().lateRows() == null
                || round == null
                || round.origin() == CheckRound.Origin.FORCED_FIRE) {
            return new Found(List.of(), List.of(), false);
        }
        LateLooks.Look look = LateLooks.Look.of(
                subject, input -> requireNonNull(round.tables().get(input.name())), round.startedAt());
        LateLooks.Look last = lastLike(subject, look);
        NavigableMap<Instant, Intervals.Fingerprint> found =
                new TreeMap<>(requireNonNullElse(round.fingerprints(), Map.of()));
        live.forEach(interval -> found.remove(interval.end()));
        List<Intervals.Entry> baseline = new ArrayList<>();
        List<Intervals.Entry> changed = new ArrayList<>();
        List<Intervals.Entry> entries = found.isEmpty()
                ? List.of()
                : new Intervals(tx).between(subject.name(), found.firstKey().minusMillis(1), found.lastKey());
        for (Intervals.Entry entry : entries) {
            Intervals.Fingerprint rows = found.get(entry.interval().end());
            if (entry.event() == null || rows == null || rows.equals(entry.rows())) {
                continue;
            }
            if (Intervals.Fingerprint.UNKNOWN.equals(entry.rows()) || (last != null && entry.rows() != null)) {
                changed.add(entry);
            } else {
                baseline.add(new Intervals.Entry(
                        subject.name(), entry.interval(), entry.event(), entry.checksSkipped(), rows, null));
            }
        }
        boolean more = changed.size() > most;
        // If a crash or a pause drops the round before the rest have their events, another look follows at once.
        taken.put(subject.name(), more ? requireNonNullElse(last, look).withMoreToDo() : look);
        return new Found(baseline, more ? changed.subList(0, most) : changed, more);
    }

    public void takeBack(String subject) {
        taken.remove(subject);
    }

    public void save() {
        taken.forEach(new LateLooks(tx)::save);
    }

    /** The subject's last look, unless its fingerprints cannot be compared with this one's. */
    private LateLooks.@Nullable Look lastLike(Subject subject, LateLooks.Look look) {
        LateLooks.Look last = taken.getOrDefault(subject.name(), stored.get(subject.name()));
        return last != null && last.definition().equals(look.definition()) ? last : null;
    }
}
