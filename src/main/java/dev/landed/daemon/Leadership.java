package dev.landed.daemon;

import dev.landed.alert.Heartbeat;
import dev.landed.config.Config;
import dev.landed.delivery.DeliveryWiring;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Dispatcher;
import dev.landed.delivery.Transport;
import dev.landed.job.JobRunner;
import dev.landed.job.Orchestrator;
import dev.landed.job.Run;
import dev.landed.job.RunWiring;
import dev.landed.problem.StepGuard;
import dev.landed.retention.Retention;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.store.WriteSummary;
import dev.landed.watch.Watcher;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** The work of one term: watching, delivering, running jobs and retention, each on a thread of its own. */
final class Leadership implements LeaderWork {
    private static final Duration WAIT_FOR_A_STEP = Duration.ofMillis(500);

    private final InstantSource clock = InstantSource.system();
    private final List<Loop> loops = new ArrayList<>();
    private final List<StepGuard> guards = new ArrayList<>();
    private final Loop watching = loop("Watching");
    private final Loop delivering = loop("Delivering");
    private final Loop running = loop("Running jobs");
    private final ExecutorService calls = Executors.newCachedThreadPool();
    private final JdbcAccount account;
    private final Dispatcher dispatcher;
    private final CountDownLatch drained = new CountDownLatch(1);
    private final Runnable stopListening;
    private volatile boolean draining;

    Leadership(Term term, Supplier<Config> config, Function<Destination, Transport> transports, MeterRegistry meters) {
        Random random = new Random();
        account = new JdbcAccount(config.get().snowflake());
        Watcher watcher = new Watcher(term, config, new WatchWiring(account, waking(watching), clock, random, meters));
        dispatcher =
                new Dispatcher(term, config, new DeliveryWiring(transports, clock, random, meters, delivering::wake));
        JobRunner jobs = new JobRunner(
                term,
                config,
                new RunWiring(orchestrator -> orchestrator.launcher(clock), waking(running), clock, random));
        Retention sweeper = new Retention(term, config.get().store(), clock);

        stopListening = term.onCommit(written -> committed(written, config.get()));
        watching.start(watcher::step, watcher::close);
        running.start(guarded(term, "Running jobs", jobs::step), jobs::close);
        delivering.start(guarded(term, "Delivering", this::deliver), dispatcher::close);
        Loop beating = loop("Heartbeat");
        loop("Retention").start(guarded(term, "Retention", () -> sweeper.step(config.get())));
        Heartbeat heartbeat = new Heartbeat(config, () -> !watcher.failing() && loopsWork() && term.canWrite(), clock);
        beating.start(heartbeat::step, heartbeat::close);
    }

    @Override
    public long statements() {
        return account.statements();
    }

    @Override
    public boolean stuck() {
        return loops.stream().anyMatch(Loop::stuck);
    }

    @Override
    public boolean drain(Duration timeout) throws InterruptedException {
        watching.stop(WAIT_FOR_A_STEP);
        running.stop(Duration.ZERO);
        draining = true;
        delivering.wake();
        return drained.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() throws InterruptedException {
        stopListening.run();
        for (Loop loop : loops) {
            loop.stop(Duration.ZERO);
        }
        calls.execute(account::close);
        calls.shutdown();
        delivering.stop(WAIT_FOR_A_STEP);
    }

    private Supplier<Instant> guarded(Term term, String name, Supplier<Instant> step) {
        StepGuard guard = new StepGuard(term, name);
        guards.add(guard);
        return () -> guard.step(step, clock.instant());
    }

    private boolean loopsWork() {
        return !stuck()
                && loops.stream().noneMatch(Loop::failing)
                && guards.stream().noneMatch(StepGuard::failing);
    }

    /** A loop that ends with the term, and that the liveness probe watches. */
    private Loop loop(String job) {
        Loop loop = new Loop(job, clock);
        loops.add(loop);
        return loop;
    }

    /** Runs a call on a thread of its own, and then wakes the loop that waits for it. */
    private Executor waking(Loop loop) {
        return call -> calls.execute(() -> {
            call.run();
            loop.wake();
        });
    }

    private void committed(WriteSummary written, Config config) {
        if (written.addedDeliveries()) {
            delivering.wake();
        }
        // Workers and external jobs need the loop only for its timers.
        if (written.records(Run.class).stream()
                .anyMatch(run -> config.job(run.job())
                        .filter(job -> job.kind() instanceof Orchestrator)
                        .isPresent())) {
            running.wake();
        }
    }

    private Instant deliver() {
        boolean last = draining;
        Instant next = dispatcher.step();
        if (last && dispatcher.idle()) {
            drained.countDown();
        }
        return next;
    }
}
