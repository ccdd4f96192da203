package dev.landed.watch.decide;

import dev.landed.store.SubjectState;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.text.Words;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The changes of standing in one transaction. Only what differs from the store is written. */
final class StateChanges {
    private final Tx tx;
    private final Instant now;
    private final Map<String, SubjectState> stored;
    private final List<SubjectState> changed = new ArrayList<>();
    private final List<Timeline.Entry> entries = new ArrayList<>();

    StateChanges(Tx tx, Collection<String> subjects, Instant now) {
        this.tx = tx;
        this.now = now;
        stored = tx.subjects().of(subjects);
    }

    void hold(String subject, State state, List<?> blockers) {
        hold(subject, state, blockers, "");
    }

    private void hold(String subject, State state, List<?> blockers, String remark) {
        SubjectState before = stored.get(subject);
        List<String> names = blockers.stream().map(Object::toString).toList();
        if (before == null || before.state() != state) {
            changed.add(new SubjectState(subject, state, now, names));
            entries.add(new Timeline.Entry(subject, now, Words.of(state), String.join(", ", names) + remark, null));
        } else if (!before.blockers().equals(names)) {
            changed.add(new SubjectState(subject, state, before.since(), names));
        }
    }

    /** A restart or an edit is no outage: until the first read has ended, a subject stands where it stood. */
    void awaitRead(String subject, List<?> blockers) {
        SubjectState before = stored.get(subject);
        if (before == null || before.state() == State.PAUSED) {
            hold(subject, State.UNREACHABLE, blockers, " (not read yet)");
        }
    }

    void clear(String subject) {
        if (stored.containsKey(subject)) {
            tx.subjects().remove(List.of(subject));
        }
    }

    /** Writes the changes, and returns those that were to another state. */
    List<Timeline.Entry> save() {
        tx.subjects().save(changed);
        tx.timeline().add(entries);
        return entries;
    }
}
