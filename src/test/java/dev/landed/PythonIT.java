package dev.landed;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.TestBroker;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks the Python side in a virtual environment under {@code target/}. {@code -Dpython=PATH} chooses the interpreter,
 * and {@code -Dpytest=EXPRESSION} the tests.
 */
class PythonIT {
    private static final Path ROOT = Path.of("").toAbsolutePath();
    private static final Path PACKAGE = ROOT.resolve("src/python");
    private static final Path ENVIRONMENT = ROOT.resolve("target/venv");
    private static final String INTERPRETER = System.getProperty("python", "python3");

    @BeforeAll
    static void installUnlessUpToDate() throws Exception {
        Path stamp = ENVIRONMENT.resolve("installed-from.txt");
        String wanted = String.join(
                "\n",
                INTERPRETER,
                PACKAGE.toString(),
                Files.readString(PACKAGE.resolve("pyproject.toml")),
                Files.readString(PACKAGE.resolve("requirements-dev.txt")));
        if (Files.exists(stamp) && Files.readString(stamp).equals(wanted)) {
            return;
        }
        String check = "import sys; sys.exit(0 if sys.version_info >= (3, 11) else 'Python 3.11 or later is needed')";
        run(new ProcessBuilder(INTERPRETER, "-c", check));
        run(new ProcessBuilder(INTERPRETER, "-m", "venv", "--clear", ENVIRONMENT.toString()));
        run(tool("pip", "install", "-q", "--no-compile", "-r", "requirements-dev.txt", "-e", ".[dagster,postgres]"));
        Files.writeString(stamp, wanted);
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

    private static ProcessBuilder tool(String module, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(ENVIRONMENT.resolve("bin/python").toString(), "-m", module));
        command.addAll(List.of(arguments));
        ProcessBuilder tool = new ProcessBuilder(command).directory(PACKAGE.toFile());
        tool.environment().putAll(Map.of("DAGSTER_DISABLE_TELEMETRY", "1", "PIP_DISABLE_PIP_VERSION_CHECK", "1"));
        // Modules are compiled as they are first used, and every process after that should find them so.
        tool.environment().remove("PYTHONDONTWRITEBYTECODE");
        return tool;
    }

    /** Through a file, since a pipe would stay open for as long as any process that the command left behind. */
    private static void run(ProcessBuilder command) throws IOException, InterruptedException {
        Path log = ROOT.resolve("target/python.log");
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        boolean ended = process.waitFor(10, MINUTES);
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        String line = String.join(" ", command.command());
        String output = Files.readString(log);
        System.out.println("$ " + line + "\n" + output);
        assertThat(ended && process.exitValue() == 0)
                .withFailMessage("%s %s:%n%s", line, ended ? "failed" : "did not end in time", output)
                .isTrue();
    }
}
