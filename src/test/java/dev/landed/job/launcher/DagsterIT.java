package dev.landed.job.launcher;

import dev.landed.demo.TestBroker;
import dev.landed.manual.RecipeDaemon;
import dev.landed.testing.Child;
import dev.landed.testing.PythonEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dagster has no launcher, but its recipe needs a running Dagster as the others need their servers. */
class DagsterIT {

    @Test
    void theRecipePrintsWhatItsPageShows(@TempDir Path folder) throws IOException {
        try (var broker = TestBroker.start(folder.resolve("kafka"));
                var daemon = new RecipeDaemon(folder.resolve("landed"), Map.of())) {
            broker.createTopic("refresh-landed", 1);
            daemon.snowflake
                    .create("ecommerce.analytics.customer_lifetime_value")
                    .refresh();
            daemon.snowflake.create("ecommerce.analytics.daily_revenue_rollup").refresh();
            Files.writeString(folder.resolve("dagster.yaml"), "telemetry: {enabled: false}");
            ProcessBuilder command = new ProcessBuilder(
                    PythonEnvironment.installed().resolve("bin/dagster-daemon").toString(),
                    "run",
                    "-f",
                    Path.of("src/python/examples/dagster_dashboard.py")
                            .toAbsolutePath()
                            .toString());
            command.directory(folder.toFile())
                    .environment()
                    .putAll(Map.of(
                            "DAGSTER_HOME", folder.toString(),
                            "DAGSTER_DISABLE_TELEMETRY", "1",
                            "KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers(),
                            "LANDED_URL", daemon.url(),
                            "LANDED_JOB", "report"));
            Child dagster = Child.start(command);
            try {
                daemon.play("dagster", Map.of("localhost:9092", broker.bootstrapServers()));
            } finally {
                dagster.killWithDescendants();
            }
        }
    }
}
