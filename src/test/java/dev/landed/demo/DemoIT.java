package dev.landed.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.testing.Child;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DemoIT {
    private static final Duration DEMO_TIMEOUT = Duration.ofMinutes(3);

    @TempDir
    Path temporary;

    @Test
    void tellsTheStoryAndLeavesNothingBehind() {
        try (Child demo = start()) {
            awaitOutput(demo, "churn is never-refreshed");
            Set<ProcessHandle> children = descendants(demo);

            assertThat(demo.awaitExit(DEMO_TIMEOUT)).as(demo.stderr()).isZero();
            assertThat(demo.stdout())
                    .containsSubsequence(
                            "churn is never-refreshed",
                            "holds 0 events",
                            "churn has landed",
                            "not-null-customer_id passed",
                            "learned from 1000 customers",
                            "train has succeeded",
                            "customers who may leave",
                            "score has succeeded",
                            "churn is check-failed",
                            "holds 1 event",
                            "counted 500 sales",
                            "went from 500 to 501 rows",
                            "counted 501 sales",
                            "Alert: revenue is late",
                            "Cause: SHOP.RAW.PAYMENTS is failing",
                            "SHOP.RAW.PAYMENTS > SHOP.CORE.SALES > SHOP.MARTS.REVENUE");
            assertThat(matches("r-[0-9a-f]{32}", demo).distinct()).hasSize(3);
            assertThat(demo.stderr()).isEmpty();
            assertThat(children).noneMatch(ProcessHandle::isAlive);
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    void servesItsStatusPageAndCleansUpWhenStopped() throws IOException {
        try (Child demo = start("--duration", "10m")) {
            awaitOutput(demo, "churn is never-refreshed");
            Set<ProcessHandle> children = descendants(demo);
            URI page = URI.create(
                    matches("http://127\\.0\\.0\\.1:\\d+/", demo).findFirst().orElseThrow());
            try (InputStream html = page.toURL().openStream()) {
                assertThat(new String(html.readAllBytes(), UTF_8)).contains("churn", "revenue", "stock");
            }

            demo.handle().destroy();
            demo.awaitExit(DEMO_TIMEOUT);

            assertThat(demo.stderr()).isEmpty();
            assertThat(children).noneMatch(ProcessHandle::isAlive);
            assertThat(temporary).isEmptyDirectory();
        }
    }

    private Child start(String... arguments) {
        var command =
                new ProcessBuilder(DaemonProcess.HOME.resolve("bin/landed").toString(), "demo");
        command.command().addAll(List.of(arguments));
        command.environment().put("LANDED_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        command.environment().put("SF_CLIENT_CONFIG_FILE", temporary + "/meant-for-another-program.json");
        return Child.start(command);
    }

    private static void awaitOutput(Child demo, String text) {
        await().atMost(DEMO_TIMEOUT).until(() -> demo.stdout().contains(text) || !demo.isAlive());
        assertThat(demo.stdout()).as(demo.stderr()).contains(text);
    }

    private static Set<ProcessHandle> descendants(Child demo) {
        Set<ProcessHandle> children = new HashSet<>(demo.handle().descendants().toList());
        assertThat(children).as("the broker and the daemon").hasSizeGreaterThanOrEqualTo(2);
        return children;
    }

    private static Stream<String> matches(String regex, Child demo) {
        return Pattern.compile(regex).matcher(demo.stdout()).results().map(MatchResult::group);
    }
}
