package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.event.Event;
import dev.landed.explain.Explanations;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.operator.Actions;
import dev.landed.retention.Retention;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.Term;
import dev.landed.testing.ManualClock;
import dev.landed.trigger.Almanac;
import dev.landed.trigger.IntervalRange;
import dev.landed.watch.Watcher;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The production watcher and store, with cutoffs, windows, deadlines and their alerts, through days or a year in which the
 * clocks change. The clock leaps, often to the very moment of a tick or a deadline.
 */
final class TimeSimulation implements AutoCloseable {
    private static final Instant NEW_YEAR = Instant.parse("2026-01-01T00:00:00Z");
    private static final Map<String, Almanac> ALMANACS = new ConcurrentHashMap<>();
    private static final Map<List<String>, NavigableMap<Instant, LocalDateTime>> TICKS = new ConcurrentHashMap<>();
    private static final List<String> DEADLINES = List.of("30m", "180m", "1500m", "02:15", "03:00", "07:00");

    final TimeAuditor auditor;
    private final AlertAuditor alerts = new AlertAuditor();

    private final Random random;
    private final Almanac almanac;
    private final boolean wholeYear;
    private final ManualClock clock;
    private final Path file;
    private final Store store;
    private final Term term;
    private final Map<TableName, TableState.Filled> tables = new TreeMap<>();
    private final Map<String, TimeAuditor.Rules> rules = new TreeMap<>();
    private final List<Refresh> history = new ArrayList<>();
    private final Retention retention;
    private final Set<String> paused = new HashSet<>();
    private Config config;
    private Watcher watcher;
    private boolean away;
    private boolean snowflakeDown;
    private boolean woken;

    /** What the last read showed, which is nothing if it failed. */
    private Map<TableName, TableState.Filled> lastRead = Map.of();

    /** Plays the whole of a year, or else two days, which lie around a clock change if the zone has one. */
    TimeSimulation(long seed, Path file, boolean wholeYear) {
        this.file = file;
        this.wholeYear = wholeYear;
        random = new Random(new SplittableRandom(seed).nextLong());
        almanac = almanac(Almanac.ZONES.get(Math.floorMod(seed, Almanac.ZONES.size())));
        List<Instant> changes =
                almanac.changes().stream().filter(NEW_YEAR::isBefore).toList();
        clock = new ManualClock(
                wholeYear || changes.isEmpty()
                        ? NEW_YEAR
                        : changes.get(random.nextInt(2)).minus(Duration.ofDays(1)));
        auditor = new TimeAuditor();
        Stream.of(Setup.A, Setup.B).forEach(table -> tables.put(table, version(clock.instant(), 1)));
        TimeAuditor.TRIGGERS.forEach(this::edit);
        configure();
        store = Store.open(config.store(), "acme", clock);
        term = Term.begin(store, "replica").orElseThrow();
        retention = new Retention(term, config.store(), clock);
        restart();
    }

    void play() {
        Instant end = clock.instant().plus(Duration.ofDays(wholeYear ? 365 : 2));
        lead();
        while (clock.instant().isBefore(end)) {
            clock.set(nextMoment());
            act();
            if (!away) {
                lead();
            }
        }
        snowflakeDown = false;
        paused.forEach(
                trigger -> new Actions(store, () -> config, clock).resume(Pauses.Kind.TRIGGER, trigger, "simulation"));
        paused.clear();
        // The last alerts get time to open, and history to answer.
        for (int i = 0; i < 4; i++) {
            clock.advance(Duration.ofHours(1));
            lead();
        }
        auditor.atTheEnd(
                rules.get(TimeAuditor.CHANGE),
                tables.get(Setup.A).dataTimestamp().orElseThrow());
        auditor.listed(
                new Explanations(store, () -> config, clock)
                        .intervals(TimeAuditor.BOTH, null, new IntervalRange("2020-01-01", null))
                        .intervals(),
                rules.get(TimeAuditor.BOTH),
                clock.instant());
    }

    private Instant nextMoment() {
        Instant soonest = clock.instant().plusSeconds(2);
        TimeAuditor.Rules some = rules.get(pick(TimeAuditor.TRIGGERS));
        Instant anyTime = soonest.plusMillis(
                random.nextLong(Duration.ofHours(wholeYear ? 48 : 3).toMillis()));
        Map.Entry<Instant, LocalDateTime> tick = some.ticks().floorEntry(anyTime);
        Instant telling = random.nextBoolean()
                ? tick.getKey()
                : some.almanac().due(tick.getKey(), tick.getValue(), some.deadline());
        return telling.isAfter(soonest) && telling.isBefore(anyTime)
                ? telling.plusMillis(random.nextInt(3) - 1L)
                : anyTime;
    }

    private void act() {
        List.copyOf(tables.keySet()).stream()
                .filter(table -> random.nextInt(3) > 0)
                .forEach(this::refresh);
        auditor.unfinished().stream().filter(event -> random.nextInt(3) > 0).forEach(this::report);
        snowflakeDown = random.nextInt(100) < (snowflakeDown ? 70 : 6);
        if (away || random.nextInt(20) == 0) {
            away = random.nextBoolean();
            restart();
        }
        String trigger = pick(TimeAuditor.TRIGGERS);
        if (random.nextInt(25) == 0) {
            edit(trigger);
            configure();
        }
        Actions actions = new Actions(store, () -> config, clock);
        if (paused.remove(trigger)) {
            actions.resume(Pauses.Kind.TRIGGER, trigger, "simulation");
        } else if (random.nextInt(25) == 0) {
            actions.pause(Pauses.Kind.TRIGGER, trigger, null, null, "simulation");
            paused.add(trigger);
        }
    }

    /** The data timestamp lags, and is often a tick or the moment before it. */
    private void refresh(TableName name) {
        TableState.Filled table = tables.get(name);
        Instant data = random.nextInt(3) == 0
                ? rules.get(pick(TimeAuditor.TRIGGERS))
                        .ticks()
                        .floorKey(clock.instant())
                        .minusMillis(random.nextInt(2))
                : clock.instant().minusSeconds(random.nextInt(3_600));
        if (data.isAfter(table.dataTimestamp().orElseThrow())) {
            int roll = random.nextInt(8);
            tables.put(name, version(data, table.rows() + (roll == 0 ? 1 : 0)));
            if (name.equals(Setup.A)) {
                // A write may leave the count as it was.
                history.add(new Refresh(data, roll <= 1));
                if (roll <= 1) {
                    auditor.writes.add(data);
                }
            }
        }
    }

    /** Any replica takes a report, so one can come while none leads. */
    private void report(Event event) {
        boolean success = random.nextInt(6) > 0;
        new Reports(store, () -> config, clock)
                .take(new Reports.Report(
                        TimeAuditor.JOB,
                        event.id(),
                        success ? RunState.SUCCEEDED : RunState.FAILED,
                        "",
                        "",
                        true,
                        "",
                        ""));
        auditor.reported(event, success, clock.instant());
    }

    /** An edit may keep the cutoff, and change only the zone, the deadlines or the window. */
    private void edit(String trigger) {
        Almanac.Ticks cutoff = rules.containsKey(trigger) && random.nextBoolean()
                ? rules.get(trigger).cutoff()
                : pick(wholeYear || random.nextInt(3) > 0 ? Almanac.RARE_TICKS : Almanac.FREQUENT_TICKS);
        Almanac zone = rules.containsKey(trigger) && random.nextInt(4) == 0 ? almanac(pick(Almanac.ZONES)) : almanac;
        rules.put(
                trigger,
                new TimeAuditor.Rules(
                        zone,
                        cutoff,
                        TICKS.computeIfAbsent(List.of(zone.zone(), cutoff.text()), key -> zone.ticks(cutoff)),
                        pick(DEADLINES),
                        pick(DEADLINES),
                        pick(Almanac.WINDOWS)));
    }

    private void configure() {
        TimeAuditor.Rules both = rules.get(TimeAuditor.BOTH);
        TimeAuditor.Rules change = rules.get(TimeAuditor.CHANGE);
        TimeAuditor.Rules windowed = rules.get(TimeAuditor.WINDOWED);
        config = Given.config("""
                snowflake: {account: acme, user: LANDED, token: unused, warehouse: XS}
                poll: {mode: fixed}
                store: {url: 'jdbc:sqlite:%s', retention: 12h}
                subscribers: {oncall: {stdout: {}, events: [alerts]}}
                triggers:
                  both: {tables: [one.s.a, one.s.b], timezone: %s, cutoff: "%s", deadline: "%s"}
                  change: {tables: one.s.a, fire-on: change, timezone: %s, cutoff: "%s"}
                  windowed: {tables: one.s.a, timezone: %s, cutoff: "%s", window: "%s"}
                jobs: {score: {triggers: both, deadline: "%s", external: {}}}
                """.formatted(
                        file,
                        both.almanac().zone(),
                        both.cutoff().text(),
                        both.deadline(),
                        change.almanac().zone(),
                        change.cutoff().text(),
                        windowed.almanac().zone(),
                        windowed.cutoff().text(),
                        windowed.window().text(),
                        both.jobDeadline()));
    }

    /** Steps until the watcher rests. Now and then it crashes between two steps. */
    private void lead() {

        for (int steps = 0; step(); steps++) {
            assertThat(steps).as("steps before the watcher rests").isLessThan(1_000);
            if (random.nextInt(40) == 0) {
                restart();
            }
        }
        store.read(tx -> {
            alerts.atRest(tx, config, clock.instant());
            auditor.atRest(tx, rules, paused, lastRead, clock.instant());
            return true;
        });
        retention.step(config);
    }

    private boolean step() {
        woken = false;
        boolean more = !watcher.step().isAfter(clock.instant()) || woken;
        assertThat(watcher.failing()).isFalse();
        return more;
    }

    private void restart() {
        if (watcher != null) {
            watcher.close();
        }
        Executor calls = call -> {
            call.run();
            woken = true;
        };
        ListingOnly account = new ListingOnly() {
            @Override
            public void history(HistoryRequest request, BiConsumer<TableName, Refresh> sink) {
                history.stream()
                        .filter(row ->
                                row.dataTimestamp().isAfter(request.after().get(Setup.A)))
                        .forEach(row -> sink.accept(Setup.A, row));
            }

            @Override
            public List<ListedTable> dynamicTables(Scope scope) throws ReadFailure {
                lastRead = snowflakeDown ? Map.of() : Map.copyOf(tables);
                if (snowflakeDown) {
                    throw new ReadFailure(ReadFailure.Kind.NETWORK, "down");
                }
                return tables.entrySet().stream()
                        .map(table -> new ListedTable(table.getKey(), table.getValue(), null, false))
                        .toList();
            }
        };
        watcher = new Watcher(
                term, () -> config, new WatchWiring(account, calls, clock, random, new SimpleMeterRegistry()));
    }

    private static Almanac almanac(String zone) {
        return ALMANACS.computeIfAbsent(
                zone,
                first -> new Almanac(zone, NEW_YEAR.minus(Duration.ofDays(70)), NEW_YEAR.plus(Duration.ofDays(435))));
    }

    private static TableState.Filled version(Instant dataTimestamp, long rows) {
        return new TableState.Filled(new Version.Refresh(Instant.EPOCH, dataTimestamp), rows, 100L);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public void close() {
        store.close();
    }
}
