package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.JsonServer.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a Kubernetes Job's status is read. {@link KubernetesIT} has the same against a real controller. */
class PendingPodTest {
    private static final Instant NOW = Instant.parse("2026-05-07T10:00:00Z");

    @AutoClose
    private final JsonServer server = new JsonServer(call -> JsonServer.HANG_UP);

    @AutoClose
    private Launcher launcher;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        launcher = Attempts.launcher(
                "kubernetes: {url: '%s', namespace: ml, cron-job: c, token-file: '%s'}"
                        .formatted(server.url(), Files.writeString(folder.resolve("token"), "t0ken")),
                InstantSource.fixed(NOW));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            active: 1, ready: 0                                                   |  59 | ACTIVE
            active: 1, ready: 0                                                   |  61 | BLOCKED
            active: 1, ready: 1                                                   | 999 | ACTIVE
            active: 1                                                             | 999 | ACTIVE
            ready: 0                                                              |  61 | BLOCKED
            active: 1, ready: 0, failed: 1                                        |  61 | BLOCKED
            ready: 0, failed: 6                                                   | 600 | ACTIVE
            ready: 0, failed: 6                                                   | 661 | BLOCKED
            ready: 0, conditions: [{type: SuccessCriteriaMet, status: 'True'}]    | 999 | ACTIVE
            ready: 0, conditions: [{type: FailureTarget, status: 'True'}]         | 999 | ACTIVE
            ready: 0, conditions: [{type: Suspended, status: 'True'}]             | 999 | ACTIVE
            """)
    void aJobIsBlockedOnceItHasWaitedTooLongForAPod(String status, int secondsUnchanged, Phase phase)
            throws LaunchFailure {
        assertThat(follow(status, secondsUnchanged).phase()).isEqualTo(phase);
    }

    @Test
    void aBlockedJobSaysWhereToLook() throws LaunchFailure {
        assertThat(follow("active: 1, ready: 0", 61).message())
                .contains("kubectl describe -n ml job/c-1", "kubectl describe -n ml pods -l job-name=c-1");
    }

    @Test
    void aBlockedJobCanBeCancelled() throws LaunchFailure {
        launcher.cancel(follow("active: 1, ready: 0", 61).handle());

        assertThat(server.count("PATCH .*/jobs/c-1")).isOne();
    }

    private RemoteRun follow(String status, int secondsUnchanged) throws LaunchFailure {
        server.answers = call -> new Response(200, json("""
                metadata: {name: c-1, managedFields: [{subresource: status, time: '%s'}]}
                status: {startTime: '2026-05-07T08:00:00Z', %s}
                """, NOW.minusSeconds(secondsUnchanged), status));
        return launcher.follow(Set.of("c-1")).get(0);
    }
}
