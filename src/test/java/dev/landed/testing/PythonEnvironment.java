package dev.landed.testing;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A virtual environment under {@code target/}, with the Python package and its tools. {@code -Dpython=PATH} chooses the interpreter. */
public final class PythonEnvironment {
    private static final Path ROOT = Path.of("").toAbsolutePath();
    private static final Path PACKAGE = ROOT.resolve("src/python");
    private static final Path ENVIRONMENT = ROOT.resolve("target/venv");
    private static final String INTERPRETER = System.getProperty("python", "python3");

    private PythonEnvironment() {}

    /** Its folder, once it is up to date. */
    public static synchronized Path installed() {
        // Tests run in two JVMs, which must not both build it.
        try (FileChannel lock = FileChannel.open(
                ROOT.resolve("target/venv.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            installUnlessUpToDate();
            return ENVIRONMENT;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static void installUnlessUpToDate() throws IOException, InterruptedException {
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

    public static ProcessBuilder tool(String module, String... arguments) {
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
    public static void run(ProcessBuilder command) throws IOException, InterruptedException {
        Path log = ROOT.resolve("target/python-" + ProcessHandle.current().pid() + ".log");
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
