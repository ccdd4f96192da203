package dev.landed;

import static dev.landed.testing.PythonEnvironment.run;
import static dev.landed.testing.PythonEnvironment.tool;

import dev.landed.demo.TestBroker;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import dev.landed.testing.PythonEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the Python side, in the {@link PythonEnvironment}. {@code -Dpytest=EXPRESSION} chooses the tests. */
class PythonIT {
    private static final Path ROOT = Path.of("").toAbsolutePath();

    @BeforeAll
    static void install() {
        PythonEnvironment.installed();
    }

    @Test
    void allPythonIsLintedAndFormatted() throws Exception {
        run(tool("ruff", "check", ROOT.toString()));
        run(tool("ruff", "format", "--diff", ROOT.toString()));
    }

    @Test
    void thePackageAndItsExamplesAreStrictlyTyped() throws Exception {
        run(tool("mypy"));
    }

    @Test
    void thePackageWorksWithARealBrokerDatabaseAndDaemon(@TempDir Path directory) throws Exception {
        try (TestBroker broker = TestBroker.start(directory)) {
            // More processes than cores, since these tests mostly wait.
            ProcessBuilder pytest =
                    tool("pytest", "-n", "4", "--dist", "worksteal", "-k", System.getProperty("pytest", ""));
            pytest.environment()
                    .putAll(Map.of(
                            "LANDED_TEST_KAFKA", broker.bootstrapServers(),
                            "LANDED_TEST_POSTGRES",
                                    Postgres.shared().newDatabase().url().substring("jdbc:".length()),
                            "LANDED_TEST_LAUNCHER",
                                    DaemonProcess.HOME.resolve("bin/landed").toString()));
            run(pytest);
        }
    }
}
