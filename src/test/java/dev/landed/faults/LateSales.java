package dev.landed.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Envelope;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A table whose intervals are minutes, and whose rows often come late. Earlier minutes are backfilled as the run goes on. */
final class LateSales implements AutoCloseable {

    static final String JOB = "rollup";
    static final String TRIGGER =
            "  sales: {tables: [shop.sales.t], cutoff: '* * * * *', late-rows: {column: sold_at, within: 3h, every: 2s}}\n";

    private static final int MOST_BACKFILLED = 40;
    private static final int REFRESHES_PER_BACKFILL = 5;

    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final List<IntervalAudit.Sale> sales = new ArrayList<>();
    private final Instant firstMinute = Instant.now().truncatedTo(ChronoUnit.MINUTES);
    private final SimulatedTable table;
    private final Random random;
    private final List<Future<?>> tasks = new ArrayList<>();
    private Rows rows = Rows.of("id", "sold_at TIMESTAMP_LTZ");
    private Instant lastCommit;
    private final AtomicInteger backfilled = new AtomicInteger();
    private volatile boolean calm;

    LateSales(Simulator simulator, long seed) {
        random = new Random(seed);
        table = simulator.create("shop.sales.t");
        simulator.onCommit(commit -> {
            if (commit.table().equals(table.name())) {
                lastCommit = commit.at().truncatedTo(ChronoUnit.MILLIS);
            }
        });
        refresh();
        tasks.add(timer.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS));
    }

    /** Asks with {@code missing}, so that a request whose answer was lost can be repeated. */
    void backfillThrough(Workers api) {
        tasks.add(timer.scheduleWithFixedDelay(
                () -> {
                    if (!calm && backfilled.get() < MOST_BACKFILLED) {
                        String from = firstMinute
                                .minus(backfilled.get() + 2, ChronoUnit.MINUTES)
                                .toString();
                        api.operate(
                                "backfill",
                                Map.of(
                                        "subject",
                                        "sales",
                                        "from",
                                        from,
                                        "through",
                                        firstMinute.minusSeconds(60).toString(),
                                        "missing",
                                        true));
                        backfilled.incrementAndGet();
                    }
                },
                REFRESHES_PER_BACKFILL,
                REFRESHES_PER_BACKFILL,
                TimeUnit.SECONDS));
    }

    /** From now on it refreshes with no new rows. */
    void calmDown() {
        assertThat(tasks).as("the refreshes and backfills").noneMatch(Future::isDone);
        calm = true;
    }

    synchronized IntervalAudit audit(List<Envelope> events, List<Execution> done, Instant end) {
        return IntervalAudit.of(
                events,
                done,
                sales,
                firstMinute.minus(backfilled.get() == 0 ? 0 : backfilled.get() + 1, ChronoUnit.MINUTES),
                end);
    }

    private synchronized void refresh() {
        if (calm) {
            table.refresh(RefreshOutcome.noData());
            return;
        }
        Instant soldAt = Instant.now()
                .truncatedTo(ChronoUnit.SECONDS)
                .minusSeconds(random.nextInt(3) == 0 ? random.nextInt(600) : 0);
        rows = rows.with(sales.size(), soldAt);
        table.refresh(rows);
        sales.add(new IntervalAudit.Sale(soldAt, lastCommit));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
