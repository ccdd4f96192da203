package dev.landed.bench;

import dev.landed.job.Reports;
import dev.landed.job.RunReport;
import dev.landed.job.RunSearch;
import dev.landed.job.RunState;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.World;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Jdbi;

/** What a long record of intervals costs: 100 hourly subjects, with one week on record and with a year. */
final class LongRecord {
    private static final int SUBJECTS = 100;
    private static final int HOURS = 7 * 24;
    private static final int WEEKS = 53;
    private static final int LATE_EVERY = 50;
    private static final int WARM_UP = 200;
    private static final int SAMPLES = 200;
    private static final String YAML = """
            triggers: {hourly: {each: 'bench.*.*', fire-on: refresh, timezone: Europe/Berlin, cutoff: '0 * * * *'}}
            jobs: {export: {triggers: hourly, external: {}, deadline: 30m}}
            subscribers: {}
            """;

    private LongRecord() {}

    static void measure(Rig rig) throws Exception {
        Path week = Files.createDirectory(rig.directory().resolve("week"));
        Path year = Files.createDirectory(rig.directory().resolve("year"));
        try (World world = new World(week)) {
            playAWeek(world);
            Path store = world.config().store().sqliteFile().orElseThrow();
            String yaml = world.handOver();
            Path longer = year.resolve(week.relativize(store));
            Files.createDirectories(longer.getParent());
            Jdbi.create("jdbc:sqlite:" + store).useHandle(handle -> handle.execute("VACUUM INTO ?", longer.toString()));
            Report.line(
                    "On record: %,d intervals in the week's store, and %,d in the year's.%n",
                    SUBJECTS * HOURS, repeatIntoThePast(longer));
            try (DaemonProcess ofWeek = Rig.daemon(week, yaml).start();
                    DaemonProcess ofYear = Rig.daemon(year, yaml).start()) {
                compare("`why`", "/api/v1/why?name=%s", ofWeek, ofYear);
                compare("`intervals`", "/api/v1/intervals?name=%s", ofWeek, ofYear);
                compare("A subject's page, with its calendar", "/why?name=%s", ofWeek, ofYear);
                compare("The job's page, with four calendars", "/why?name=job:export", ofWeek, ofYear);
            }
        }
    }

    /** A week cannot be waited for, so the daemon's loops are stepped through the one that has just passed. */
    private static void playAWeek(World world) {
        Instant first = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(HOURS - 1));
        world.clock.set(first);
        List<SimulatedTable> tables = Rig.fill(world.snowflake, SUBJECTS);
        tables.forEach(table -> table.alter("target_lag", "365 days"));
        world.configure(YAML);
        for (int hour = 0; hour < HOURS; hour++) {
            if (hour > 0) {
                world.clock.set(first.plus(Duration.ofHours(hour)));
                tables.forEach(SimulatedTable::refresh);
            }
            world.jump(hour % LATE_EVERY == 1 ? Duration.ofMinutes(40) : Duration.ZERO);
            for (RunReport run : world.explanations()
                    .runs(new RunSearch("export", null, null, RunState.WAITING, null), SUBJECTS)
                    .runs()) {
                world.reports()
                        .take(new Reports.Report("export", run.event(), RunState.SUCCEEDED, "", "", true, "", ""));
            }
        }
        world.settle();
    }

    /** Copies the rows that outlive the retention into each earlier week, and says how many intervals there then are. */
    private static int repeatIntoThePast(Path store) {
        String weeks = "WITH RECURSIVE weeks(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM weeks WHERE n < " + (WEEKS - 1)
                + "), back(ms) AS (SELECT n * " + Duration.ofDays(7).toMillis() + " FROM weeks) ";
        return Jdbi.create("jdbc:sqlite:" + store).inTransaction(handle -> {
            handle.execute(weeks + """
                    INSERT INTO intervals (subject, ends_at, starts_at, event_id, checks_skipped)
                    SELECT subject, ends_at - ms, starts_at - ms, event_id, checks_skipped FROM intervals, back ORDER BY 2""");
            handle.execute(weeks + """
                    INSERT INTO job_intervals (subject, ends_at, job, state, since, sequence, event_id, done_at)
                    SELECT subject, ends_at - ms, job, state, since - ms, sequence, event_id, done_at - ms FROM job_intervals, back ORDER BY 2""");
            handle.execute(weeks + """
                    INSERT INTO missed_deadlines (subject, job, tick, due_at, ended_at)
                    SELECT subject, job, tick - ms, due_at - ms, ended_at - ms FROM missed_deadlines, back ORDER BY 3""");
            return handle.select("SELECT count(*) FROM job_intervals WHERE state = 'done'")
                    .mapTo(int.class)
                    .one();
        });
    }

    /** The two daemons are asked in turn, so that whatever else the machine does slows both alike. */
    private static void compare(String what, String path, DaemonProcess ofWeek, DaemonProcess ofYear) {
        List<Duration> week = new ArrayList<>();
        List<Duration> year = new ArrayList<>();
        for (int i = 0; i < WARM_UP + SAMPLES; i++) {
            String address = path.replace("%s", "hourly/BENCH.S0.TABLE_" + i % SUBJECTS);
            week.add(time(ofWeek, address));
            year.add(time(ofYear, address));
        }
        double forAWeek = 1e3 * new Samples(week.subList(WARM_UP, week.size())).percentile(50);
        double forAYear = 1e3 * new Samples(year.subList(WARM_UP, year.size())).percentile(50);
        Report.row(
                what + ", with a year of hourly intervals",
                Report.text("%.1f ms", forAYear),
                Report.text("%.1f ms with one week", forAWeek));
        Report.atMost(what + ", a year against a week", forAYear / forAWeek, 2, "times");
    }

    private static Duration time(DaemonProcess daemon, String address) {
        long began = System.nanoTime();
        HttpResponse<String> answer = daemon.get(address);
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        if (answer.statusCode() != 200) {
            throw new IllegalStateException(address + " answered " + answer.statusCode() + ": " + answer.body());
        }
        return took;
    }
}
