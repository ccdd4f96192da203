package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One daemon among settings that are meant for other programs, and what it gives to a log reader and to Prometheus. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class SurroundingsIT {
    @AutoClose
    private static SimulatedAccount account;

    @AutoClose
    private static DaemonProcess daemon;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        account = new SimulatedAccount();
        account.simulator().create("shop.gold.\"two\nlines\u009b\"").refresh();
        Files.writeString(directory.resolve(".env"), "QUARKUS_LOG_CONSOLE_FORMAT=from-dot-env %s%n\n");
        Files.writeString(
                Files.createDirectory(directory.resolve("config")).resolve("application.properties"),
                "quarkus.http.header.\"X-Stray\".value=from-properties\n");
        daemon = new DaemonProcess(directory, account.yaml() + """
                store: {url: 'jdbc:sqlite:relative.db'}
                triggers: {gold: {each: shop.gold.*, fire-on: refresh, labels: {named: '${QUARKUS_LOG_LEVEL}', file: '${SF_CLIENT_CONFIG_FILE}'}}}
                subscribers: {console: {stdout: {}}}
                """)
                .env("QUARKUS_LOG_LEVEL", "DEBUG")
                .env("SF_CLIENT_CONFIG_FILE", "no such 'file'")
                .env("QUARKUS_HTTP_LIMITS_MAX_CONNECTIONS", "not a number")
                .env("JAVA_TOOL_OPTIONS", "-Dquarkus.log.console.enabled=false")
                .env("JDK_JAVA_OPTIONS", "--no-such-flag")
                .start();
        daemon.await("an event").until(() -> Envelope.printedBy(daemon).size() == 1);
    }

    @Test
    void onlyWhatTheConfigurationNamesHasAnEffect() {
        assertThat(daemon.stdout()).contains("\"named\":\"DEBUG\"", "\"file\":\"no such 'file'\"");
        assertThat(daemon.stderr())
                .contains("Landed is running")
                .doesNotContain("DEBUG", "from-dot-env", "Picked up", "application.properties");
        assertThat(daemon.get("/q/health/ready").headers().firstValue("X-Stray"))
                .isEmpty();
        assertThat(daemon.directory().resolve("relative.db")).exists();
    }

    @Test
    void aNameCannotSplitALineOfTheLog() {
        daemon.awaitLog(" fired ");
        assertThat(daemon.stderr()).contains("two\\nlines\\u009b");
        assertThat(daemon.stderr().lines()).allMatch(line -> line.matches("\\d{4}-\\P{Cc}*"));
    }

    @Test
    void everyMetricOfOursHasHelpInTheFormatThatPlainCurlGets() {
        daemon.await("the gauges and the first attempt")
                .until(
                        () -> daemon.get("/q/metrics").body(),
                        body -> body.contains("landed_attempts") && body.contains("landed_subscriber_up"));
        HttpResponse<String> answer = daemon.get("/q/metrics");

        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/plain");
        assertThat(answer.body().lines().filter(line -> line.startsWith("# HELP landed_")))
                .anyMatch(line -> line.startsWith("# HELP landed_events_total"))
                .allMatch(line -> line.matches("# HELP \\w+ \\S.*"));
    }
}
