package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;

/**
 * fakesnow, another project's stand-in for Snowflake. It answers in Arrow and judges the dialect of our SQL, but has no
 * Time Travel. One server is shared by all tests, so each should use a database of its own.
 */
public final class Fakesnow {
    private static final Path SOURCES = Path.of("src/test/resources/fakesnow").toAbsolutePath();
    private static final Path ENVIRONMENT = Path.of(
            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"),
            "landed",
            "fakesnow");
    private static final String PYTHON = ENVIRONMENT.resolve("bin/python").toString();
    private static Fakesnow shared;

    private final int port;

    private Fakesnow() throws IOException {
        installUnlessUpToDate();
        var command = new ProcessBuilder(PYTHON, SOURCES.resolve("serve.py").toString());
        command.environment().remove("PYTHONDONTWRITEBYTECODE");
        command.environment()
                .putAll(Map.of(
                        "SNOWFLAKE_DISABLE_PLATFORM_DETECTION",
                        "true",
                        "SNOWFLAKE_DISABLE_MINICORE",
                        "true",
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        Child server = Child.start(command);
        await().atMost(Duration.ofMinutes(2)).until(() -> server.stdout().endsWith("\n") || !server.isAlive());
        assertThat(server.isAlive()).as(server::stderr).isTrue();
        port = Integer.parseInt(server.stdout().strip());
    }

    public static synchronized Fakesnow shared() throws IOException {
        if (shared == null) {
            shared = new Fakesnow();
        }
        return shared;
    }

    /** Any login succeeds. */
    public String url() {
        return "jdbc:snowflake://127.0.0.1:" + port + "/?ssl=off&disablePlatformDetection=true&disableOCSPChecks=true";
    }

    public void execute(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        url() + "&account=fakesnow&CLIENT_TELEMETRY_ENABLED=false", "any", "any");
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Has sqlglot parse a statement as Snowflake's, and gives its syntax tree. It fails on what sqlglot cannot parse. */
    public String syntaxTree(String sql) {
        return CommandResult.of(
                        PYTHON,
                        "-c",
                        "import sqlglot, sys; print(repr(sqlglot.parse_one(sys.argv[1], dialect='snowflake')))",
                        sql)
                .orThrow()
                .stdout();
    }

    private static void installUnlessUpToDate() throws IOException {
        Path requirements = SOURCES.resolve("requirements.txt");
        Path stamp = ENVIRONMENT.resolve("installed-from.txt");
        if (Files.exists(stamp) && Files.mismatch(stamp, requirements) < 0) {
            return;
        }
        run(System.getProperty("python", "python3"), "-m", "venv", "--clear", ENVIRONMENT.toString());
        run(
                PYTHON,
                "-m",
                "pip",
                "install",
                "-q",
                "--no-compile",
                "--disable-pip-version-check",
                "-r",
                requirements.toString());
        Files.copy(requirements, stamp);
    }

    private static void run(String... command) {
        try (Child child = Child.start(new ProcessBuilder(command))) {
            assertThat(child.awaitExit(Duration.ofMinutes(10)))
                    .as(child::stderr)
                    .isZero();
        }
    }
}
