package dev.landed.faults;

import dev.landed.demo.TestBroker;
import dev.landed.job.launcher.UnreliableDatabricks;
import dev.landed.job.launcher.UnreliableDatabricks.Mode;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Child;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import dev.landed.testing.Receiver;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Does each fault and fixes it. There is one series of faults for each target, and the series run side by side. */
final class Saboteur {
    /** A change of leader. The lease cannot pass while the database is down, so such takeovers are kept apart. */
    record Takeover(FaultKind cause, boolean metDatabaseFault, Replicas.Handover took) {}

    record Played(List<FaultKind> faults, List<Takeover> takeovers, Duration took) {}

    private final Replicas replicas;
    private final TestBroker broker;
    private final Postgres postgres;
    private final Receiver receiver;
    private final Simulator snowflake;
    private final UnreliableDatabricks orchestrator;
    private final BooleanSupplier askedToStop;
    private final List<FaultKind> done = new CopyOnWriteArrayList<>();
    private final List<Takeover> takeovers = new CopyOnWriteArrayList<>();
    private final AtomicBoolean abandoned = new AtomicBoolean();
    private volatile Instant databaseBack = Instant.MIN;

    Saboteur(Site site, BooleanSupplier askedToStop) {
        this.replicas = site.replicas;
        this.broker = site.broker;
        this.postgres = site.postgres;
        this.receiver = site.receiver;
        this.snowflake = site.account.simulator();
        this.orchestrator = site.orchestrator;
        this.askedToStop = askedToStop;
    }

    Played play(List<FaultKind> faults, Random random, Consumer<FaultKind> progress) {
        Instant start = Instant.now();
        List<CompletableFuture<Void>> series = new ArrayList<>();
        for (List<FaultKind> kinds : faults.stream()
                .collect(Collectors.groupingBy(FaultKind::target, TreeMap::new, Collectors.toList()))
                .values()) {
            Random own = new Random(random.nextLong());
            series.add(CompletableFuture.runAsync(
                    () -> playInTurn(kinds, own, progress), task -> new Thread(task, "saboteur").start()));
        }
        series.forEach(one -> one.exceptionally(failure -> abandon()));
        CompletableFuture.allOf(series.toArray(CompletableFuture[]::new)).join();
        return new Played(List.copyOf(done), List.copyOf(takeovers), Duration.between(start, Instant.now()));
    }

    private Void abandon() {
        abandoned.set(true);
        return null;
    }

    private void playInTurn(List<FaultKind> kinds, Random random, Consumer<FaultKind> progress) {
        for (FaultKind kind : kinds) {
            if (abandoned.get() || askedToStop.getAsBoolean()) {
                return;
            }
            // The calm between faults lets work flow, so that the next one meets deliveries in flight.
            pause(Duration.ofMillis(random.nextInt(200, longestCalm(kind))));
            progress.accept(kind);
            strike(kind, Duration.ofMillis(random.nextInt(200, 2_000)));
            done.add(kind);
        }
    }

    /** In milliseconds. A series whose faults are over sooner rests longer, so that all three end at about one time. */
    private static int longestCalm(FaultKind kind) {
        return switch (kind.target()) {
            case DAEMONS -> 1_000;
            case BROKER_AND_DATABASE -> 3_000;
            case OTHER_SERVICES -> 5_000;
        };
    }

    private void strike(FaultKind kind, Duration length) {
        switch (kind) {
            case LEADER_KILLED ->
                depose(kind, leader -> {
                            leader.kill();
                            leader.launch();
                        })
                        .awaitReady();
            case LEADER_STOPPED -> depose(kind, DaemonProcess::stop).start();
            case LEADER_FROZEN_PAST_ITS_LEASE -> {
                DaemonProcess frozen = depose(kind, DaemonProcess::freeze);
                pause(length);
                frozen.thaw();
            }
            case LEADER_FROZEN_BRIEFLY -> {
                DaemonProcess leader = replicas.awaitLeader();
                outage(leader::freeze, length, leader::thaw);
            }
            case STANDBY_KILLED -> {
                DaemonProcess standby = replicas.other(replicas.awaitLeader());
                outage(standby::kill, Duration.ZERO, standby::start);
            }
            case BROKER_KILLED -> outage(broker::kill, Duration.ZERO, broker::restart);
            case BROKER_RESTARTED -> broker.restart();
            case BROKER_FROZEN ->
                outage(() -> Child.signal(broker.pid(), "STOP"), length, () -> Child.signal(broker.pid(), "CONT"));
            case DATABASE_KILLED -> databaseOutage(postgres::kill, length);
            case DATABASE_RESTARTED -> databaseOutage(postgres::stop, length);
            case RECEIVER_DOWN -> outage(receiver::stop, length, receiver::restart);
            case SNOWFLAKE_FAILING -> {
                snowflake.endSessions();
                outage(() -> snowflake.inject(Fault.error(603)), length, snowflake::heal);
            }
            case ORCHESTRATOR_LOSING_ANSWERS -> orchestratorOutage(Mode.LOSING_ANSWERS, length);
            case ORCHESTRATOR_REFUSING -> orchestratorOutage(Mode.REFUSING, length);
        }
    }

    private DaemonProcess depose(FaultKind cause, Consumer<DaemonProcess> blow) {
        DaemonProcess leader = replicas.awaitLeader();
        Instant start = Instant.now();
        Replicas.Handover took = replicas.takeover(leader, blow);
        takeovers.add(new Takeover(cause, databaseBack.isAfter(start), took));
        return leader;
    }

    private void databaseOutage(Runnable blow, Duration length) {
        databaseBack = Instant.MAX;
        outage(blow, length, postgres::restart);
        databaseBack = Instant.now();
    }

    private void orchestratorOutage(Mode mode, Duration length) {
        outage(() -> orchestrator.become(mode), length, () -> orchestrator.become(Mode.WORKING));
    }

    private static void outage(Runnable blow, Duration length, Runnable cure) {
        blow.run();
        pause(length);
        cure.run();
    }

    private static void pause(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
