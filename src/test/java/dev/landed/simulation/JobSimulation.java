package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.Refusal;
import dev.landed.config.Config;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.job.Claims;
import dev.landed.job.JobRunner;
import dev.landed.job.Reports;
import dev.landed.job.Run;
import dev.landed.job.RunActions;
import dev.landed.job.RunState;
import dev.landed.job.RunWiring;
import dev.landed.operator.Actions;
import dev.landed.problem.ProblemKind;
import dev.landed.retention.Retention;
import dev.landed.snowflake.ListedTable;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Store;
import dev.landed.store.Term;
import dev.landed.testing.ManualClock;
import dev.landed.testing.World;
import dev.landed.watch.Watcher;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The production watcher, job runner, claims, reports and retention under one seed's refreshes, lost answers, takeovers,
 * edits and operators. Snowflake behaves here, since {@link Simulation} covers its faults.
 */
final class JobSimulation implements AutoCloseable {
    private static final int STEPS = 300;

    final Random random;
    final ManualClock clock = new ManualClock(World.START);
    final Work work = new Work();
    final RunAuditor auditor = new RunAuditor(work);
    final AlertAuditor alerts = new AlertAuditor(ProblemKind.JOB_FAILED);
    final Claims claims;
    final Reports reports;

    private final Truth truth = new Truth(clock, Setup.TABLES);
    private final Path file;
    private final Store store;
    private final Map<String, SimulatedOrchestrator> orchestrators = new TreeMap<>();
    private final List<SimulatedWorker> workers = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();

    /** Requests on their way. One may arrive long after the replica that sent it has died. */
    private final List<Runnable> requests = new ArrayList<>();

    private Config config;
    private Leader leader;
    private Leader deposed;
    private long seenPosition;
    private boolean faulty = true;

    private record Leader(Watcher watcher, JobRunner runner, Retention retention) {}

    JobSimulation(long seed, Path file) {
        this.file = file;
        random = new Random(new SplittableRandom(seed).nextLong());
        config = JobSetup.config(file, random);
        store = Store.open(config.store(), "acme", clock);
        store.onCommit(auditor::committed);
        store.onCommit(written -> written.records(Run.class).stream()
                .filter(run -> work.succeeded(run.job(), run.event().id()))
                .forEach(run -> alerts.worked(
                        ProblemKind.JOB_FAILED, "triggers/" + run.event().subject(), run.job(), clock.instant())));
        claims = new Claims(store, () -> config, clock);
        reports = new Reports(store, () -> config, clock);
        JobSetup.WORKERS.forEach(
                job -> Stream.of("a", "b", "c").forEach(name -> workers.add(new SimulatedWorker(this, job, name))));
        elect();
    }

    boolean fails(double chance) {
        return faulty && random.nextDouble() < chance;
    }

    void play() {
        truth.heal();
        for (int step = 0; step < STEPS; step++) {
            clock.advance(Duration.ofMillis(2 + random.nextInt(random.nextBoolean() ? 200 : 4_000)));
            act();
            audit();
        }
        faulty = false;
        drain();
        int before = events.size();
        Setup.TABLES.forEach(table -> truth.refresh(table, 1L));
        drain();
        assertThat(events).hasSize(before + Setup.TABLES.size());
        auditor.atTheEnd(events.subList(before, events.size()), events);
    }

    private void act() {
        int roll = random.nextInt(100);
        if (roll < 6) {
            truth.refresh(pick(Setup.TABLES), 1L);
        } else if (roll < 13) {
            disturb();
        } else if (roll < 23) {
            orchestrators.values().forEach(orchestrator -> orchestrator.endSome(0.5));
        } else if (roll < 38) {
            workers.stream().filter(worker -> random.nextBoolean()).forEach(this::move);
        } else if (roll < 42 && deposed != null) {
            assertThatThrownBy(deposed.runner()::step).isInstanceOf(Term.Ended.class);
        } else {
            lead();
        }
    }

    private void disturb() {
        List<Run> runs = auditor.all();
        Run run = runs.isEmpty() ? null : pick(runs.subList(Math.max(0, runs.size() - 12), runs.size()));
        RunActions actions = new RunActions(store, () -> config, clock);
        try {
            switch (run == null ? 0 : random.nextInt(8)) {
                case 0 -> config = JobSetup.config(file, random);
                case 1 ->
                    new Actions(store, () -> config, clock)
                            .rerun(run.event().id(), List.of(), random.nextBoolean(), "simulation");
                case 2 -> {
                    auditor.forgetTurns();
                    actions.cancel(run.job(), run.event().id(), "simulation");
                }
                case 3 -> {
                    actions.retry(run.job(), run.event().id(), random.nextBoolean(), "simulation");
                    work.retriedByHand(run.job(), run.event().id());
                }
                case 4 -> deleteARunningOne(runs);
                case 5 -> leader.retention().step(config);
                default -> {
                    deposed = leader;
                    elect();
                }
            }
        } catch (Refusal refusal) {
            // The run was in no state for it, or its job has been removed.
        }
    }

    /** One start is promised only while the orchestrator remembers the key, so no request may be on its way. */
    private void deleteARunningOne(List<Run> runs) {
        runs.stream()
                .filter(run -> requests.isEmpty()
                        && run.state() == RunState.RUNNING
                        && orchestrators.containsKey(run.attempt().address()))
                .findFirst()
                .ifPresent(run -> orchestrators
                        .get(run.attempt().address())
                        .delete(run.attempt().handle()));
    }

    private void elect() {
        clock.advance(Term.LEASE);
        Term term = Term.begin(store, "replica").orElseThrow();
        RunWiring wiring = new RunWiring(
                settings -> orchestrators.computeIfAbsent(
                        settings.address(), address -> new SimulatedOrchestrator(this, settings.findsByKey())),
                requests::add,
                clock,
                random);
        leader = new Leader(
                new Watcher(
                        term,
                        () -> config,
                        new WatchWiring(listing(), Runnable::run, clock, random, new SimpleMeterRegistry())),
                new JobRunner(term, () -> config, wiring),
                new Retention(term, config.store(), clock));
    }

    private void lead() {
        for (Runnable request : List.copyOf(requests)) {
            if (!fails(0.4)) {
                requests.remove(request);
                request.run();
                work.check();
            }
        }
        if (leader.watcher().step().isAfter(clock.instant())) {
            store.read(tx -> {
                alerts.atRest(tx, config, clock.instant());
                return true;
            });
        }
        assertThat(leader.watcher().failing()).isFalse();
        leader.runner().step();
    }

    private void move(SimulatedWorker worker) {
        worker.move();
        work.check();
    }

    private void drain() {
        for (int round = 0; round < 500 && (round < 8 || !auditor.drained()); round++) {
            clock.advance(Duration.ofSeconds(5));
            orchestrators.values().forEach(orchestrator -> orchestrator.endSome(1));
            workers.forEach(this::move);
            lead();
            auditor.forgetTurns();
            audit();
        }
    }

    private void audit() {
        store.read(tx -> {
            auditor.afterStep(tx, config, clock.instant());
            alerts.afterStep(tx);
            for (StoredEvent stored : new Events(tx).since(Instant.EPOCH, seenPosition, 1_000)) {
                seenPosition = stored.position();
                if (stored.event().landed()) {
                    events.add(stored.event());
                }
            }
            return true;
        });
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private ListingOnly listing() {
        return scope -> Setup.TABLES.stream()
                .filter(name -> scope.covers(name.database(), name.schema()))
                .map(name -> new ListedTable(name, truth.read(name, false), null, false))
                .toList();
    }

    @Override
    public void close() {
        store.close();
    }
}
