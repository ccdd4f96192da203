package dev.landed.poll;

import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stage that raises and ends the problems of tables after each read: stale, suspended and not visible. */
public final class TableHealth implements Stage {
    private static final int BATCH = 1_000;

    private final Term term;
    private final ScopePollers pollers;
    private final ReadRecorder recorder;
    private final @Nullable SuspensionReasons reasons;
    private final Set<String> dueScopes = new LinkedHashSet<>();

    public TableHealth(
            Term term, ScopePollers pollers, ReadRecorder recorder, boolean hasWarehouse, WatchWiring wiring) {
        this.term = term;
        this.pollers = pollers;
        this.recorder = recorder;
        reasons = hasWarehouse ? new SuspensionReasons(wiring) : null;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {}

    @Override
    public Instant step(WatchList watchList, Instant now) {
        // How long a table has been missing or quiet is read from the store, which must be up to date.
        if (recorder.busy()) {
            return WHEN_WOKEN;
        }
        recorder.takeRecorded().forEach(poller -> dueScopes.add(poller.name()));
        if (reasons != null && reasons.collect()) {
            dueScopes.addAll(pollers.names());
        }
        dueScopes.retainAll(pollers.names());
        pollers.all().stream()
                .filter(poller -> dueScopes.contains(poller.name()))
                .findFirst()
                .ifPresent(poller -> check(poller, watchList));
        return dueScopes.isEmpty() ? WHEN_WOKEN : now;
    }

    private void check(ScopePoller poller, WatchList watchList) {
        List<HealthDiff.Transition> found = poller.outage().isPresent()
                ? List.of()
                : term.read(tx -> HealthDiff.of(tx, watchList, pollers, poller));
        List<HealthDiff.Transition> batch = (reasons == null ? found : reasons.explained(found))
                .stream().limit(BATCH).toList();
        if (!batch.isEmpty()) {
            term.update(tx -> {
                new Problems(tx)
                        .raise(batch.stream()
                                .filter(HealthDiff.Transition::begins)
                                .map(HealthDiff.Transition::problem)
                                .toList());
                new Problems(tx)
                        .end(
                                batch.stream()
                                        .filter(one -> !one.begins())
                                        .map(one -> one.problem().key())
                                        .toList(),
                                ProblemOutcome.RECOVERED);
            });
        }
        if (batch.size() < BATCH) {
            dueScopes.remove(poller.name());
            if (reasons != null) {
                reasons.forget(poller.visible());
            }
        }
    }
}
