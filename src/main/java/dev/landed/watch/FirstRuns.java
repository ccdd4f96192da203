package dev.landed.watch;

import static java.util.stream.Collectors.toMap;

import dev.landed.poll.ScopePollers;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.trigger.Baseline;
import dev.landed.trigger.Baselines;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Takes the {@link Baseline} of each trigger with {@code first-run: skip}, and starts subjects that have no cursor. */
final class FirstRuns {
    private final Term term;
    private final ScopePollers pollers;
    private final Map<String, Baseline> taken = new HashMap<>();
    private final Map<String, Trigger> awaited = new LinkedHashMap<>();

    FirstRuns(Term term, ScopePollers pollers) {
        this.term = term;
        this.pollers = pollers;
    }

    void plan(WatchList watchList) {
        taken.clear();
        awaited.clear();
        term.read(tx -> {
            for (Trigger trigger : watchList.config().triggers()) {
                if (trigger.policy().firstRun() == Policy.FirstRun.SKIP) {
                    new Baselines(tx)
                            .of(trigger)
                            .ifPresentOrElse(
                                    baseline -> taken.put(trigger.name(), baseline),
                                    () -> awaited.put(trigger.name(), trigger));
                }
            }
            return true;
        });
    }

    /** Stores a baseline for each trigger whose scopes have now all been read, and names its subjects. */
    void takeBaselines(WatchList watchList, Instant now, Consumer<Subject> started) {
        for (Trigger trigger :
                awaited.values().stream().filter(pollers::complete).toList()) {
            List<Subject> subjects = watchList.subjects().stream()
                    .filter(subject -> subject.trigger().name().equals(trigger.name()))
                    .toList();
            Baseline baseline = Baseline.of(trigger, now);
            term.update(tx -> {
                Set<String> known = new Cursors(tx)
                        .of(subjects.stream().map(Subject::name).toList())
                        .keySet();
                new Cursors(tx)
                        .save(subjects.stream()
                                .filter(subject -> !known.contains(subject.name()))
                                .collect(toMap(
                                        Subject::name,
                                        subject -> Baseline.firstCursor(subject, null, pollers::reading))));
                new Baselines(tx).save(trigger, baseline);
            });
            taken.put(trigger.name(), baseline);
            awaited.remove(trigger.name());
            subjects.forEach(started);
        }
    }

    /** The cursor of a subject that has none, or empty while its trigger's baseline waits for a scope. */
    Optional<Cursor> firstCursor(Subject subject) {
        String trigger = subject.trigger().name();
        return awaited.containsKey(trigger)
                ? Optional.empty()
                : Optional.of(Baseline.firstCursor(subject, taken.get(trigger), pollers::reading));
    }
}
