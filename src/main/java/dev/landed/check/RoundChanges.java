package dev.landed.check;

import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Subjects' rounds of checks in one transaction. Only what differs from the store is written. */
public final class RoundChanges {
    private final Tx tx;
    private final Map<String, CheckRound> stored;
    private final Map<String, CheckRound> changed = new HashMap<>();
    private final List<String> dropped = new ArrayList<>();

    public RoundChanges(Tx tx, List<Subject> subjects) {
        this.tx = tx;
        stored = new CheckRounds(tx)
                .of(subjects.stream()
                        .filter(subject -> subject.trigger().quality().needsRound())
                        .map(Subject::name)
                        .toList());
    }

    @Nullable
    public CheckRound of(String subject) {
        return stored.get(subject);
    }

    public void set(String subject, @Nullable CheckRound round) {
        if (round == null && stored.containsKey(subject)) {
            dropped.add(subject);
        } else if (round != null && !round.equals(stored.get(subject))) {
            changed.put(subject, round);
        }
    }

    public void save() {
        new CheckRounds(tx).remove(dropped);
        new CheckRounds(tx).save(changed);
    }
}
