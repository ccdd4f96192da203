package dev.landed.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.ShowDaemonOutput;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(ShowDaemonOutput.class)
class FaultRunIT {
    @Test
    void aShortRunOfFaultsLosesNothing(@TempDir Path directory) throws IOException {
        FaultReport report = FaultRun.run(directory, 8, 1, kind -> {});

        System.out.println(report);
        assertThat(report).matches(FaultReport::passed);
        assertThat(report.played().takeovers()).hasSize(2);
        assertThat(report.audits().store().events())
                .as("events stored while the faults ran")
                .isGreaterThan(50);
        assertThat(report.audits().jobs()).allMatch(job -> job.executions() > 0);
        assertThat(report.audits().rows().badRefreshes()).isPositive();
    }
}
