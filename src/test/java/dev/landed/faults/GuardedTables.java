package dev.landed.faults;

import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The tables whose triggers ask for more than a refresh: four with rows, which some refreshes spoil, and one that is
 * refreshed once a minute, often too late for its deadline.
 */
final class GuardedTables implements AutoCloseable {
    static final String TRIGGERS = """
              checked: {each: shop.checked.*, fire-on: refresh, checks: [{not-null: id}], snapshot: true, recheck: 1s}
              timed: {tables: [shop.timed.t], cutoff: '* * * * *', deadline: %ds}
            """.formatted(DeadlineAudit.DEADLINE.toSeconds());

    private static final Duration BETWEEN_REFRESHES = Duration.ofMillis(300);
    private static final int BAD_ONE_IN = 4;
    private static final Rows GOOD = Rows.of("id").with(1).with(2);
    private static final Rows BAD = GOOD.with((Object) null);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<RowsAudit.Refresh> refreshes = new ArrayList<>();
    private final Map<SimulatedTable, Rows> contents = new HashMap<>();
    private final List<SimulatedTable> checked;
    private final SimulatedTable timed;
    private final Random random;
    private final Future<?> refreshing;
    private Instant lastCommit;
    private Instant timedIsDue = Instant.EPOCH;
    private boolean calm;

    GuardedTables(Simulator simulator, long seed) {
        random = new Random(seed);
        checked = IntStream.range(0, 4)
                .mapToObj(i -> simulator.create("shop.checked.t" + i))
                .toList();
        timed = simulator.create("shop.timed.t");
        simulator.onCommit(commit -> {
            if (commit.table().startsWith("SHOP.CHECKED.")) {
                lastCommit = commit.at().truncatedTo(MILLIS);
            }
        });
        checked.forEach(table -> refresh(table, GOOD));
        refreshing = timer.scheduleWithFixedDelay(this::step, 0, BETWEEN_REFRESHES.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized List<RowsAudit.Refresh> refreshes() {
        return List.copyOf(refreshes);
    }

    /** Repairs the tables that are bad and leaves them be. The timed one is punctual from now on. */
    synchronized void calmDown() {
        assertThat(refreshing.isDone()).as("the refreshes ended by themselves").isFalse();
        calm = true;
        checked.stream().filter(table -> contents.get(table).equals(BAD)).forEach(table -> refresh(table, GOOD));
    }

    private synchronized void step() {
        if (!calm) {
            refresh(checked.get(random.nextInt(checked.size())), random.nextInt(BAD_ONE_IN) == 0 ? BAD : GOOD);
        }
        Instant now = Instant.now();
        if (now.isAfter(calm ? timedIsDue.truncatedTo(MINUTES) : timedIsDue)) {
            timed.refresh();
            // A quarter come after the deadline, and for many others a fault decides whether it is met.
            timedIsDue = now.truncatedTo(MINUTES).plus(1, MINUTES).plusMillis(random.nextInt(20_000));
        }
    }

    private void refresh(SimulatedTable table, Rows rows) {
        Instant dataTimestamp = table.refresh(rows);
        contents.put(table, rows);
        refreshes.add(new RowsAudit.Refresh(table.name(), lastCommit, dataTimestamp, rows.equals(GOOD)));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
