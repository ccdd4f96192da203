package dev.landed.daemon;

import dev.landed.config.Config;
import dev.landed.config.Destination;
import dev.landed.delivery.DeliveryWiring;
import dev.landed.delivery.Dispatcher;
import dev.landed.delivery.Transport;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.store.Retention;
import dev.landed.store.Term;
import dev.landed.watch.Watcher;
import dev.landed.watch.stage.WatchWiring;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** The work of one term: watching, delivering and retention, each on a thread of its own. */
final class Leadership {
    private static final Duration STEP_PATIENCE = Duration.ofMillis(500);

    private final Term term;
    private final Loop watching = new Loop("Watching");
    private final Loop delivering = new Loop("Delivering");
    private final Loop retention = new Loop("Retention");
    private final ExecutorService calls = Executors.newCachedThreadPool();
    private final JdbcAccount account;
    private final Dispatcher dispatcher;
    private final CountDownLatch drained = new CountDownLatch(1);
    private volatile boolean draining;

    Leadership(Term term, Supplier<Config> config, Function<Destination, Transport> transports, MeterRegistry meters) {
        this.term = term;
        Clock clock = Clock.systemUTC();
        Random random = new Random();
        account = new JdbcAccount(config.get().snowflake());
        Executor waking = call -> calls.execute(() -> {
            call.run();
            watching.wake();
        });
        Watcher watcher =
                new Watcher(term, config, new WatchWiring(account, waking, clock, random, meters, delivering::wake));
        dispatcher =
                new Dispatcher(term, config, new DeliveryWiring(transports, clock, random, meters, delivering::wake));
        Retention sweeper = new Retention(term, config.get().store().retention(), clock);

        watching.start(watcher::step);
        delivering.start(this::deliver);
        retention.start(() -> sweeper.step(config.get().subscribers()));
    }

    Term term() {
        return term;
    }

    long statements() {
        return account.statements();
    }

    boolean stuck() {
        return watching.stuck() || delivering.stuck() || retention.stuck();
    }

    /** Stops making events, and goes on delivering until nothing is in flight or the time is up. */
    boolean drain(Duration patience) throws InterruptedException {
        watching.stop(STEP_PATIENCE);
        draining = true;
        delivering.wake();
        return drained.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Stops at once. An attempt in flight is not stored, so the next leader repeats it. */
    void stop() throws InterruptedException {
        watching.stop(Duration.ZERO);
        retention.stop(Duration.ZERO);
        if (delivering.stop(STEP_PATIENCE)) {
            dispatcher.close();
        }
        calls.execute(account::close);
        calls.shutdown();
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
