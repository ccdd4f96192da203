package dev.landed.faults;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.demo.TestBroker;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Envelope;
import dev.landed.testing.Envelope.TableVersion;
import dev.landed.testing.Receiver;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Twenty tables that refresh at random, and now and then are replaced, with a record of every commit. */
public final class Workload implements AutoCloseable {
    private static final int TABLES = 20;
    private static final Duration BETWEEN_REFRESHES = Duration.ofMillis(25);
    private static final int REPLACE_ONE_IN = 50;

    private final List<TableVersion> commits = Collections.synchronizedList(new ArrayList<>());
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<SimulatedTable> tables;
    private final Future<?> refreshing;

    public Workload(SimulatedAccount account, long seed) {
        Simulator simulator = account.simulator();
        simulator.onCommit(commit -> commits.add(
                new TableVersion(commit.table(), simulator.table(commit.table()).createdOn(), commit.dataTimestamp())));
        tables = account.filledTables("shop.gold", TABLES);
        Random random = new Random(seed);
        refreshing = timer.scheduleWithFixedDelay(
                () -> refreshOne(random), 0, BETWEEN_REFRESHES.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A subject for each table and one for three together; a Kafka topic and a webhook that get them all. */
    public static String yaml(TestBroker broker, String topic, Receiver receiver) {
        return yaml(broker, topic, receiver, "");
    }

    /** With further triggers, as indented lines. It ends with the subscribers, so that more can follow. */
    static String yaml(TestBroker broker, String topic, Receiver receiver, String triggers) {
        return """
                kafka: {bootstrap.servers: '%s'}
                triggers:
                  gold: {each: shop.gold.*, fire-on: refresh}
                  report: {tables: [shop.gold.t0, shop.gold.t1, shop.gold.t2]}
                %ssubscribers:
                  bus: {kafka: {topic: %s}}
                  hook: {webhook: {url: '%s', secrets: ['%s']}}
                """.formatted(broker.bootstrapServers(), triggers, topic, receiver.url(), Receiver.SECRET);
    }

    private void refreshOne(Random random) {
        SimulatedTable table = tables.get(random.nextInt(TABLES));
        if (random.nextInt(REPLACE_ONE_IN) == 0) {
            table.replaceAndRefresh();
        } else {
            table.refresh();
        }
    }

    public int commits() {
        return commits.size();
    }

    public StoreAudit audit(List<Envelope> stored) {
        Set<String> subjects = Stream.concat(
                        Stream.of("report"), tables.stream().map(table -> "gold/" + table.name()))
                .collect(toSet());
        return StoreAudit.of(stored, List.copyOf(commits), subjects);
    }

    /** Ends the refreshes, then gives the daemons time to catch up. If they do not, the audits will say so. */
    public void settle(StoreReader store) {
        assertThat(refreshing.isDone()).as("the refreshes ended by themselves").isFalse();
        close();
        Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
        await().pollInterval(Duration.ofMillis(500))
                .forever()
                .until(() -> Instant.now().isAfter(deadline)
                        || (audit(store.events()).unannounced() == 0 && store.deliveries("pending") == 0));
    }

    @Override
    public void close() {
        timer.shutdown();
        await().until(timer::isTerminated);
    }
}
