package dev.landed.job.launcher;

import dev.landed.manual.RecipeDaemon;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabricksIT {

    @Test
    void theRecipePrintsWhatItsPageShows(@TempDir Path folder) {
        Map<String, String> login =
                Map.of("DATABRICKS_CLIENT_ID", "landed", "DATABRICKS_CLIENT_SECRET", FakeDatabricks.CLIENT_SECRET);
        try (var workspace = new JsonServer(new FakeDatabricks(InstantSource.system()))) {
            RecipeDaemon.playOnce(
                    "databricks", folder, login, Map.of("https://dbc-1234.cloud.databricks.com", workspace.url()));
        }
    }
}
