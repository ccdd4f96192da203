package dev.landed.watch;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Subjects' changes of state in one transaction. Only what differs from the store is written. */
final class StateChanges {
    private final Tx tx;
    private final Instant now;
    private final Map<String, SubjectState> stored;
    private final List<SubjectState> changed = new ArrayList<>();
    private final List<Timeline.Entry> entries = new ArrayList<>();

    StateChanges(Tx tx, Collection<String> subjects, Instant now) {
        this.tx = tx;
        this.now = now;
        stored = new HashMap<>(new Subjects(tx).of(subjects));
    }

    /** The subject's state with this transaction's changes, or null if it has none. */
    @Nullable
    SubjectState of(String subject) {
        return stored.get(subject);
    }

    boolean is(String subject, State state) {
        SubjectState before = stored.get(subject);
        return before != null && before.state() == state;
    }

    /** A hold of the subject's own. If it is the one that was interrupted, it keeps its age. */
    void hold(String subject, State state, List<?> blockers, String detail) {
        SubjectState before = stored.get(subject);
        List<String> names = names(blockers);
        Instant since = Optional.ofNullable(before)
                .flatMap(SubjectState::ownHold)
                .filter(own -> own.state() == state)
                .map(SubjectState.Hold::since)
                .orElse(null);
        if (since == null) {
            since = now;
            entries.add(new Timeline.Entry(
                    subject, now, Words.of(state), detail.isEmpty() ? String.join(", ", names) : detail, null));
        }
        change(before, new SubjectState(subject, state, since, names, detail, null));
    }

    /**
     * A pause, or the outage of a scope. Either may hold thousands of subjects, and is on the timeline once, so the
     * subject gets no entry of its own.
     */
    void interrupt(String subject, State state, List<?> blockers) {
        SubjectState before = stored.get(subject);
        boolean goesOn = before != null && before.state() == state && before.interrupted() != null;
        SubjectState.Hold own =
                Optional.ofNullable(before).flatMap(SubjectState::ownHold).orElse(SubjectState.Hold.NONE);
        change(
                before,
                new SubjectState(
                        subject, state, goesOn ? requireNonNull(before).since() : now, names(blockers), "", own));
    }

    /** A further round only interrupts a check's hold. Otherwise no such hold would grow old enough for an alert. */
    void checking(String subject) {
        boolean again = Optional.ofNullable(stored.get(subject))
                .flatMap(SubjectState::ownHold)
                .filter(own -> own.state() == State.CHECK_FAILED || own.state() == State.CHECK_ERROR)
                .isPresent();
        if (again) {
            interrupt(subject, State.CHECKING, List.of());
        } else {
            hold(subject, State.CHECKING, List.of(), "");
        }
    }

    /** A restart or an edit is no outage: until the first read has ended, a subject keeps the state that it had. */
    void awaitRead(String subject, List<?> blockers) {
        if (!stored.containsKey(subject) || is(subject, State.PAUSED)) {
            interrupt(subject, State.UNREACHABLE, blockers);
        }
    }

    /** Every pattern of this trigger matches a table, so its subjects speak for it. */
    void matched(String trigger) {
        SubjectState before = stored.remove(trigger);
        if (before != null) {
            new Subjects(tx).remove(List.of(trigger));
            if (before.ownHold().isPresent()) {
                entries.add(new Timeline.Entry(trigger, now, "matched", String.join(", ", before.blockers()), null));
            }
        }
    }

    /** Writes the changes, and returns the timeline's new entries. */
    List<Timeline.Entry> save() {
        new Subjects(tx).save(changed);
        tx.timeline().add(entries);
        return entries;
    }

    private void change(@Nullable SubjectState before, SubjectState after) {
        if (!after.equals(before)) {
            changed.add(after);
            stored.put(after.subject(), after);
        }
    }

    private static List<String> names(List<?> blockers) {
        List<String> names = new ArrayList<>();
        for (Object blocker : blockers) {
            names.add(blocker.toString());
        }
        return List.copyOf(names);
    }
}
