package dev.landed.faults;

import dev.landed.demo.TestBroker;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Does each fault and fixes it. Faults of the daemons follow one another, so do faults of the servers, and the two
 * series run side by side.
 */
final class Saboteur {
    /** A change of leader. The lease cannot pass while the database is down, so such takeovers are kept apart. */
    record Takeover(FaultKind cause, boolean metDatabaseFault, Replicas.Handover took) {}

    private final Replicas replicas;
    private final TestBroker broker;
    private final Postgres postgres;
    private final Receiver receiver;
    private final Simulator snowflake;
    private final List<Takeover> takeovers = new CopyOnWriteArrayList<>();
    private final AtomicBoolean abandoned = new AtomicBoolean();
    private volatile Instant databaseBack = Instant.MIN;

    Saboteur(Replicas replicas, TestBroker broker, Postgres postgres, Receiver receiver, Simulator snowflake) {
        this.replicas = replicas;
        this.broker = broker;
        this.postgres = postgres;
        this.receiver = receiver;
        this.snowflake = snowflake;
    }

    List<Takeover> play(List<FaultKind> faults, Random random, Consumer<FaultKind> progress) {
        List<CompletableFuture<Void>> series = new ArrayList<>();
        for (List<FaultKind> kinds : faults.stream()
                .collect(Collectors.partitioningBy(FaultKind::strikesADaemon))
                .values()) {
            Random own = new Random(random.nextLong());
            series.add(CompletableFuture.runAsync(
                    () -> playInTurn(kinds, own, progress), task -> new Thread(task, "saboteur").start()));
        }
        series.forEach(one -> one.exceptionally(failure -> abandon()));
        CompletableFuture.allOf(series.toArray(CompletableFuture[]::new)).join();
        return List.copyOf(takeovers);
    }

    private Void abandon() {
        abandoned.set(true);
        return null;
    }

    private void playInTurn(List<FaultKind> kinds, Random random, Consumer<FaultKind> progress) {
        for (FaultKind kind : kinds) {
            if (abandoned.get()) {
                return;
            }
            // The calm between faults lets work flow, so that the next one meets deliveries in flight.
            pause(Duration.ofMillis(random.nextInt(200, kind.strikesADaemon() ? 1_000 : 3_000)));
            progress.accept(kind);
            strike(kind, Duration.ofMillis(random.nextInt(200, 2_000)));
        }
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
