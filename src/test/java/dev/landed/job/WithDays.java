package dev.landed.job;

import dev.landed.alert.OnCall;
import dev.landed.base.text.Words;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A daily trigger in Berlin. The world starts on 7 May, so its first interval is 6 May. */
abstract class WithDays extends OnCall {
    static final String JOB = "export: {triggers: orders, worker: {}}";

    SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = snowflake.create("db.s.orders").alter("target_lag", "365 days");
        table.refresh(Rows.of("id").with(1));
    }

    void daily(String keys, String jobs) {
        watch("triggers: {orders: {tables: db.s.orders, timezone: Europe/Berlin, cutoff: '00:00', %s}}\njobs: {%s}"
                .formatted(keys, jobs));
    }

    /** Days pass in which Landed sees nothing, and then the table refreshes. */
    void afterDays(int days) {
        world.clock.advance(Duration.ofDays(days));
        table.refresh();
        world.read();
    }

    /** Does the job's next run, and returns its day. */
    String work(String job, RunState outcome) {
        return end(world.claims().claim(job, "w").orElseThrow(), outcome);
    }

    String end(Claims.Claim claim, RunState outcome) {
        world.reports().take(new Reports.Report(claim.job(), claim.event(), outcome, claim.key(), "w", true, "", ""));
        world.jump(Duration.ofSeconds(1));
        return claim.cloudEvent().at("/data/interval/date").asText();
    }

    List<String> workOff(String job) {
        return Stream.generate(() -> world.claims().claim(job, "w"))
                .takeWhile(Optional::isPresent)
                .map(claim -> end(claim.orElseThrow(), RunState.SUCCEEDED))
                .toList();
    }

    /** No worker comes while days pass, which is not what these tests are about. */
    List<String> toldOfFailures() {
        return told().stream().filter(one -> !one.endsWith("job-stuck")).toList();
    }

    List<String> states(String job) {
        return world.intervals("orders").stream()
                .map(row -> Optional.ofNullable(row.jobs().get(job))
                        .map(work -> Words.of(work.state()))
                        .orElse("-"))
                .toList();
    }
}
