package dev.landed.simulation;

import static dev.landed.simulation.Invariant.IN_ORDER;

import dev.landed.check.CheckQuery;
import dev.landed.delivery.DeliveryWiring;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Dispatcher;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.delivery.kafka.KafkaDestination;
import dev.landed.event.Event;
import dev.landed.problem.ProblemKind;
import dev.landed.retention.Retention;
import dev.landed.snowflake.CountQuery;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.PipelineTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.watch.Watcher;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** One term of a leader: the production watcher and dispatcher, whose calls and attempts end when the simulation says. */
final class SimulatedReplica implements ListingOnly {
    final Term term;
    final Watcher watcher;
    final Dispatcher dispatcher;
    final Retention retention;

    /** What this replica's last read of each table said. */
    final Map<TableName, TableState> lastRead = new HashMap<>();

    private final Simulation simulation;
    private final List<Runnable> calls = new ArrayList<>();
    private final Map<String, Runnable> attempts = new TreeMap<>();
    private final List<Turns> turns = new ArrayList<>();
    private Instant callStarted;

    SimulatedReplica(Simulation simulation, Term term) {
        this.simulation = simulation;
        this.term = term;
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        watcher = new Watcher(
                term,
                simulation::config,
                new WatchWiring(this, this::submit, simulation.clock, simulation.random, meters));
        retention = new Retention(term, simulation.config().store(), simulation.clock);
        dispatcher = new Dispatcher(
                term,
                simulation::config,
                new DeliveryWiring(this::transport, simulation.clock, simulation.random, meters, () -> {}));
    }

    /** Ends each call and attempt with this chance. */
    void endSome(double chance) {
        for (Runnable call : List.copyOf(calls)) {
            if (simulation.random.nextDouble() < chance) {
                calls.remove(call);
                call.run();
            }
        }
        for (String queue : List.copyOf(attempts.keySet())) {
            if (simulation.random.nextDouble() < chance) {
                attempts.remove(queue).run();
            }
        }
    }

    void checkTurns(Tx tx, boolean clockRuns) {
        turns.forEach(clockRuns ? each -> each.seeWhoWaits(tx, simulation.clock.instant()) : Turns::forget);
    }

    boolean quiet() {
        return calls.isEmpty() && attempts.isEmpty();
    }

    @Override
    public List<ListedTable> dynamicTables(Scope scope) throws ReadFailure {
        List<TableName> names = Setup.TABLES.stream()
                .filter(name -> scope.covers(name.database(), name.schema()))
                .toList();
        if (simulation.fails(0.15)) {
            names.forEach(name -> lastRead.put(name, new TableState.Unreachable("down")));
            throw new ReadFailure(ReadFailure.Kind.NETWORK, "down");
        }
        boolean stale = simulation.fails(0.05);
        names.forEach(name -> lastRead.put(name, simulation.truth.read(name, stale)));
        List<ListedTable> listed = names.stream()
                .filter(name -> !(lastRead.get(name) instanceof TableState.Absent))
                .map(name -> new ListedTable(
                        name, lastRead.get(name), Duration.ofMinutes(1), name.equals(Setup.C) && simulation.fails(0.1)))
                .toList();
        for (ListedTable table : listed) {
            Stream.of(ProblemKind.NOT_VISIBLE, ProblemKind.SUSPENDED)
                    .filter(kind -> kind != ProblemKind.SUSPENDED || !table.suspended())
                    .forEach(kind -> simulation.auditor.alerts.worked(
                            kind, "tables/" + table.name(), "", simulation.clock.instant()));
        }
        return listed;
    }

    @Override
    public void history(HistoryRequest request, BiConsumer<TableName, Refresh> sink) throws ReadFailure {
        simulation.auditor.historyRound(callStarted);
        if (simulation.fails(0.1)) {
            throw new ReadFailure(ReadFailure.Kind.WAREHOUSE, "asleep");
        }
        Duration lag = Duration.ofSeconds(simulation.fails(0.3) ? 90 : 0);
        request.after()
                .forEach((name, after) ->
                        simulation.truth.history(name, after, lag).forEach(row -> sink.accept(name, row)));
    }

    @Override
    public Map<TableName, String> suspensionReasons(Set<TableName> tables) {
        simulation.auditor.warehouseUsed();
        return Map.of();
    }

    @Override
    public Map<TableName, PipelineTable> pipelines(Set<TableName> tables) {
        simulation.auditor.warehouseUsed();
        return Map.of();
    }

    @Override
    public List<ListedTable> commitTokens(Set<TableName> tables) throws ReadFailure {
        if (simulation.fails(0.15)) {
            lastRead.put(Setup.PLAIN, new TableState.Unreachable("down"));
            throw new ReadFailure(ReadFailure.Kind.NETWORK, "down");
        }
        lastRead.put(Setup.PLAIN, simulation.truth.plainTable());
        return List.of(new ListedTable(Setup.PLAIN, lastRead.get(Setup.PLAIN), null, false));
    }

    @Override
    public Instant clock() throws ReadFailure {
        if (simulation.fails(0.1)) {
            throw new ReadFailure(ReadFailure.Kind.NETWORK, "down");
        }
        return simulation.clock.instant();
    }

    @Override
    public List<Long> count(CountQuery query, String subject, CompletionStage<?> unwanted) throws ReadFailure {
        if (simulation.fails(0.1)) {
            throw new ReadFailure(ReadFailure.Kind.STATEMENT, "forbidden");
        }
        return simulation.auditor.checks.count((CheckQuery) query, () -> simulation.fails(0.15));
    }

    private void submit(Runnable call) {
        Instant started = simulation.clock.instant();
        calls.add(() -> {
            callStarted = started;
            call.run();
        });
    }

    private Outcome afterArrival() {
        return simulation.fails(0.1) ? new Outcome.Unanswered("the answer was lost") : new Outcome.Delivered("ok");
    }

    private Outcome withoutArrival() {
        return simulation.fails(0.5)
                ? new Outcome.Unreachable("down")
                : new Outcome.Failed("refused", Duration.ofSeconds(simulation.fails(0.3) ? 20 : 0));
    }

    private Transport transport(Destination destination) {
        String subscriber = ((KafkaDestination) destination).topic();
        Turns taken = new Turns(subscriber, simulation.auditor);
        turns.add(taken);
        int concurrency = simulation.random.nextBoolean() ? 1 : 4;
        return new Transport() {
            @Override
            public CompletableFuture<Outcome> send(Event event) {
                CompletableFuture<Outcome> outcome = new CompletableFuture<>();
                boolean arrives = !simulation.fails(0.2);
                Outcome ending = arrives ? afterArrival() : withoutArrival();
                taken.started(event.subject());
                Runnable other = attempts.put(subscriber + " " + event.subject(), () -> {
                    taken.ended(event.subject(), ending);
                    outcome.complete(ending);
                });
                simulation.auditor.later(() -> IN_ORDER.check(
                        other == null, "%s has two attempts in flight for %s", subscriber, event.subject()));
                if (arrives) {
                    simulation.auditor.later(() -> simulation.auditor.arrived(subscriber, event));
                }
                return outcome;
            }

            @Override
            public int concurrency() {
                return concurrency;
            }

            @Override
            public void close() {}
        };
    }
}
