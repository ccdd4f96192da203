package dev.landed.daemon;

import static java.util.Objects.requireNonNullElse;

import dev.landed.delivery.Connections;
import dev.landed.delivery.kafka.KafkaChannels;
import dev.landed.delivery.kafka.KafkaCluster;
import dev.landed.explain.WaitingRequests;
import dev.landed.store.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running daemon, from the moment its HTTP port is bound to its exit. */
@Singleton
final class Daemon implements QuarkusApplication {
    private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

    /** Kubernetes and systemd wait longer than this before they kill. */
    private static final Duration EXIT_WITHIN = Duration.ofSeconds(9);

    private static final Duration DRAIN_ALONE = Duration.ofSeconds(6);

    /** A standby can finish the deliveries, so a quick handover is worth more than a long drain. */
    private static final Duration DRAIN_WITH_STANDBY = Duration.ofMillis(1_500);

    private final Store store;
    private final LiveConfig config;
    private final InstantSource clock;
    private final Replica replica;
    private final Gauges gauges;
    private final WaitingRequests waiting;
    private volatile boolean running;

    Daemon(
            Store store,
            LiveConfig config,
            InstantSource clock,
            MeterRegistry meters,
            WaitingRequests waiting,
            KafkaChannels channels) {
        this.waiting = waiting;
        this.store = store;
        this.config = config;
        this.clock = clock;
        // bin/landed says why standard output comes in as another descriptor.
        FileDescriptor events =
                Boolean.getBoolean("landed.events-to-descriptor-0") ? FileDescriptor.in : FileDescriptor.out;
        Connections connections =
                new Connections(new KafkaCluster(config.get().kafka()), channels, new FileOutputStream(events), clock);
        replica = new Replica(
                store, replicaName(), clock, term -> new Leadership(term, config, connections::open, meters));
        store.onCommit(new RunLog(meters)::committed);
        gauges = new Gauges(store, config, clock, meters);
        ReplicaGauges.register(replica, config, gauges, meters);
    }

    @Override
    public int run(String... arguments) {
        replica.start();
        running = true;
        LOG.info(
                "Landed is running with {}. Its status page is at {}",
                config.summary(),
                Boot.address(config.get().http()));
        config.logWarnings();
        new Loop("Reloading", clock).start(this::reload);
        new Loop("Metrics", clock).start(gauges::refresh);
        Loop answering = new Loop("Answering", clock);
        store.onCommit(commit -> answering.wake());
        answering.start(waiting::step);
        Quarkus.waitForExit();
        return 0;
    }

    boolean running() {
        return running;
    }

    boolean stuck() {
        return replica.stuck();
    }

    /** Halts at the end, since the JVM would report a stop that was asked for as a death by signal. */
    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        if (!running) {
            return;
        }
        running = false;
        CompletableFuture.delayedExecutor(EXIT_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    LOG.warn("Stopping took too long, so Landed exits now. Nothing that was stored is lost.");
                    Runtime.getRuntime().halt(1);
                });
        replica.stop(config.get().store().sqliteFile().isPresent() ? DRAIN_ALONE : DRAIN_WITH_STANDBY);
        store.close();
        LOG.info("Landed has stopped.");
        Runtime.getRuntime().halt(0);
    }

    private static String replicaName() {
        return requireNonNullElse(System.getenv("HOSTNAME"), "landed") + ":"
                + ProcessHandle.current().pid();
    }

    /** The leader's configuration is the one that counts, so it is the leader that tells operators of a bad edit. */
    private Instant reload() {
        Instant next = config.reload();
        if (replica.leading()) {
            config.storeProblems(store, clock.instant());
        }
        return next;
    }
}
