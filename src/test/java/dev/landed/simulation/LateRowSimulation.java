package dev.landed.simulation;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.Claims;
import dev.landed.job.JobIntervals;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Journal;
import dev.landed.store.Pauses;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Ninety days of a daily job over orders that are corrected late, in a {@link World}, so with the real driver and the real
 * statement. The table refreshes three times a day. A seed gives the same orders whichever way they are played.
 */
public final class LateRowSimulation implements AutoCloseable {
    public static final int DAYS = 90;
    public static final int LOOK_BACK_DAYS = 7;
    private static final List<LocalTime> REFRESHES =
            List.of(LocalTime.of(0, 20), LocalTime.of(9, 0), LocalTime.of(17, 0));
    private static final List<String> ZONES = List.of("Europe/Berlin", "America/New_York", "Australia/Lord_Howe");
    private static final int QUIET_DAYS = 3;
    private static final String TRIGGER = "orders";
    private static final String JOB = "export";

    private final Plan plan;
    private final World world;
    private final Random history;
    private final Random trouble;
    private final ZoneId zone;
    private final List<LocalDate> days;
    private final Orders orders;
    private final OrdersTable table;
    private final FinalDataAuditor auditor;
    private final List<String> jobs;
    private final List<Instant> nights = new ArrayList<>();
    private boolean calm;
    private boolean down;
    private boolean paused;
    private boolean workersAway;
    private boolean attemptFailed;
    private long daysRun;
    private long statements;
    private long rowsInRange;
    private long rowsInTable;

    /** How a job deals with late rows. */
    public enum Way {
        ONCE,
        LOOK_BACK,
        LATE_ROWS
    }

    /**
     * What to play.
     *
     * @param faults whether there are outages, crashes, pauses, failed runs and backfills, a second job and perhaps {@code every}
     */
    public record Plan(
            long seed, Way way, Duration within, int ordersPerRefresh, double correctionsPerDay, boolean faults) {}

    /**
     * How it went for the first job.
     *
     * @param wrong days that lack a change which came inside the look-back
     * @param stale days that lack any change
     * @param rowsInRange those that the statements' filters let through. They are counted only without faults
     * @param rowsInTable those that the statements would read if Snowflake could prune nothing
     */
    public record Outcome(
            long daysRun, long fewestRuns, int wrong, int stale, long statements, long rowsInRange, long rowsInTable) {}

    public LateRowSimulation(Plan plan, Path directory) {
        this.plan = plan;
        SplittableRandom seeds = new SplittableRandom(plan.seed());
        history = new Random(seeds.nextLong());
        trouble = new Random(seeds.nextLong());
        zone = ZoneId.of(ZONES.get(Math.floorMod(plan.seed(), ZONES.size())));
        // The clocks of each zone change in both of these seasons.
        LocalDate first = LocalDate.parse(history.nextBoolean() ? "2026-09-01" : "2027-02-01");
        days = first.datesUntil(first.plusDays(DAYS)).toList();
        world = new World(directory);
        orders = new Orders(history, zone, first);
        table = new OrdersTable(
                world.snowflake,
                history,
                OrdersTable.TYPES.get(Math.floorMod(plan.seed(), OrdersTable.TYPES.size())),
                zone);
        auditor = new FinalDataAuditor(orders, zone, plan.within());
        jobs = plan.faults() ? List.of(JOB, "audit") : List.of(JOB);
    }

    /** Plays it. With {@code late-rows}, it fails if {@link Invariant#FINAL_DATA} does not hold. */
    public Outcome play() {
        Instant before = days.get(0).atStartOfDay(zone).toInstant();
        for (int day = 1; day <= DAYS + QUIET_DAYS; day++) {
            calm = day > DAYS;
            for (LocalTime time : REFRESHES) {
                world.clock.set(
                        days.get(0).plusDays(day).atTime(time).atZone(zone).toInstant());
                before = refresh(before);
                if (nights.isEmpty()) {
                    world.configure(configuration());
                } else {
                    lead();
                }
                if (time.equals(REFRESHES.get(0))) {
                    nights.add(before);
                }
                work();
                countStatements();
            }
        }
        Instant now = world.clock.instant();
        if (plan.way() == Way.LATE_ROWS) {
            auditor.announced(world.landed());
            jobs.forEach(job -> auditor.atTheEnd(job, days, now));
        }
        return new Outcome(
                daysRun,
                auditor.fewestRuns(days, nights),
                auditor.missingAChangeInTime(JOB, days, now).size(),
                auditor.missingAnyChange(JOB, days, now).size(),
                statements,
                rowsInRange,
                rowsInTable);
    }

    @Override
    public void close() {
        world.close();
    }

    private String configuration() {
        String rule = plan.way() == Way.LATE_ROWS
                ? "late-rows: {column: ordered_at, timezone: %s, ignore: [loaded_at], within: %dd%s}"
                        .formatted(zone, plan.within().toDays(), happens(0.5) ? ", every: 6h" : "")
                : "snapshot: true";
        String second = List.of("", "catch-up: all", "after: " + JOB).get(trouble.nextInt(3));
        return """
                triggers: {orders: {tables: shop.gold.orders, timezone: %s, cutoff: '00:00', %s}}
                jobs: {export: {triggers: orders, attempts: 2, retry-delay: 1s, worker: {}}, %s}
                """.formatted(
                        zone,
                        rule,
                        plan.faults()
                                ? "audit: {triggers: orders, attempts: 2, retry-delay: 1s, worker: {}, " + second + "}"
                                : "");
    }

    private Instant refresh(Instant last) {
        Instant now = world.clock.instant();
        if (!calm) {
            orders.addOnTime(last, now, plan.ordersPerRefresh());
            for (double due = plan.correctionsPerDay() / REFRESHES.size(); history.nextDouble() < due; due--) {
                orders.correct(now);
            }
        }
        table.refresh(orders.commit(now), now);
        world.clock.advance(Duration.ofSeconds(1));
        return now;
    }

    private void lead() {
        world.snowflake.heal();
        down = happens(down ? 0.8 : 0.02);
        if (down || happens(0.08)) {
            world.snowflake.inject(down ? Fault.error(603) : Fault.error(603).on("HASH_AGG"));
        }
        if (paused != happens(paused ? 0.7 : 0.01)) {
            paused = !paused;
            if (paused) {
                world.actions().pause(Pauses.Kind.TRIGGER, TRIGGER, null, null, "simulation");
            } else {
                world.actions().resume(Pauses.Kind.TRIGGER, TRIGGER, "simulation");
            }
        }
        if (happens(0.05)) {
            world.crashAfter(trouble.nextInt(10));
        }
        world.settle();
    }

    private void work() {
        workersAway = happens(workersAway ? 0.7 : 0.03);
        if (workersAway) {
            return;
        }
        if (nights.size() > 10 && happens(0.03)) {
            String job = jobs.get(trouble.nextInt(jobs.size()));
            String day = days.get(nights.size() - 2 - trouble.nextInt(8)).toString();
            // In a long outage the data has not reached the last days, and Landed refuses to backfill those.
            if (world.landed("/data/interval/date").contains(day)) {
                backfill(job, day);
            }
        }
        // A failed attempt holds up its line until its retry, and the workers do not always stay for that.
        do {
            world.jump(Duration.ofSeconds(1));
            attemptFailed = false;
            for (String job : jobs) {
                Stream.generate(() -> world.claims().claim(job, "worker"))
                        .takeWhile(Optional::isPresent)
                        .forEach(claim -> run(claim.orElseThrow()));
            }
        } while (attemptFailed && !happens(0.2));
        if (calm ? plan.faults() : happens(0.1)) {
            // A person redoes each day that has failed for good, on the present data.
            world.intervals(TRIGGER)
                    .forEach(row -> row.jobs().forEach((job, work) -> {
                        if (work.state() == JobIntervals.State.FAILED) {
                            backfill(job, row.day());
                        }
                    }));
        }
    }

    private void backfill(String job, String day) {
        world.backfill(TRIGGER, day, day, false, job);
    }

    /** The job reads its interval at the event's as_of, which fails once Time Travel no longer reaches it. */
    private void run(Claims.Claim claim) {
        JsonNode data = claim.cloudEvent().get("data");
        Instant asOf = Instant.parse(data.get("as_of").asText());
        boolean succeeds = table.reaches(asOf, world.clock.instant()) && !happens(0.1);
        attemptFailed |= !succeeds;
        if (succeeds) {
            LocalDate day = LocalDate.parse(data.at("/interval/date").asText());
            Instant start = Instant.parse(data.at("/interval/start").asText());
            Instant end = Instant.parse(data.at("/interval/end").asText());
            Set<Orders.Order> rows = orders.at(asOf).stream()
                    .filter(order -> !order.at().isBefore(start) && order.at().isBefore(end))
                    .collect(toSet());
            write(claim.job(), day, asOf, rows, data.get("reason").asText().equals("backfill"));
            for (int back = 1; plan.way() == Way.LOOK_BACK && back < LOOK_BACK_DAYS; back++) {
                write(claim.job(), day.minusDays(back), asOf, orders.on(day.minusDays(back), asOf), true);
            }
        }
        world.reports()
                .take(new Reports.Report(
                        claim.job(),
                        claim.event(),
                        succeeds ? RunState.SUCCEEDED : RunState.FAILED,
                        claim.key(),
                        "worker",
                        true,
                        "",
                        ""));
        world.settle();
    }

    private void write(String job, LocalDate day, Instant asOf, Set<Orders.Order> rows, boolean askedFor) {
        auditor.wrote(job, day, asOf, rows, askedFor);
        daysRun += job.equals(JOB) && days.contains(day) ? 1 : 0;
    }

    private void countStatements() {
        for (Journal.Statement statement : world.snowflake.journal().statements()) {
            if (statement.usedWarehouse() && statement.sql().contains("HASH_AGG")) {
                statements++;
                rowsInRange += plan.faults() ? 0 : table.countIn(statement.sql());
                rowsInTable += orders.at(statement.at()).size();
            }
        }
        world.snowflake.journal().clear();
    }

    private boolean happens(double chance) {
        return plan.faults() && !calm && trouble.nextDouble() < chance;
    }
}
