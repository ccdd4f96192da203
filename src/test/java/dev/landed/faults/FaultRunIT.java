package dev.landed.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.ShowDaemonOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class FaultRunIT {
    /** Only one of them waits for a new daemon. {@code ReplicasIT} has the other ways to lose a leader. */
    private static final List<FaultKind> FAULTS = List.of(
            FaultKind.LEADER_FROZEN_BRIEFLY,
            FaultKind.LEADER_KILLED,
            FaultKind.DATABASE_KILLED,
            FaultKind.BROKER_KILLED,
            FaultKind.ORCHESTRATOR_LOSING_ANSWERS,
            FaultKind.RECEIVER_DOWN,
            FaultKind.SNOWFLAKE_FAILING);

    @Test
    void aShortRunOfFaultsLosesNothing(@TempDir Path directory) throws IOException {
        FaultReport report = FaultRun.run(directory, random -> FAULTS, 1, kind -> {});

        System.out.println(report);
        assertThat(report).matches(FaultReport::passed);
        assertThat(report.played().takeovers()).hasSize(1);
        assertThat(report.audits().store().events())
                .as("events stored while the faults ran")
                .isGreaterThan(50);
        assertThat(report.audits().jobs()).allMatch(job -> job.executions() > 0);
        assertThat(report.audits().rows().badRefreshes()).isPositive();
        assertThat(report.audits().intervals().backfilled()).isPositive();
    }
}
