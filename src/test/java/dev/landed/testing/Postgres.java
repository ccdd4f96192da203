package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.demo.Ports;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/** A real PostgreSQL server on loopback. It stops, and its files go, when this JVM ends in any way. */
public final class Postgres implements AutoCloseable {
    private static final String USER = "landed";
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static Postgres shared;

    private final Path programs = findPrograms();
    private final Path directory;
    private final int port = Ports.free();
    private final AtomicInteger databases = new AtomicInteger();
    private final Process sweeper;
    private volatile Child server;

    /** One empty database. The server trusts loopback, and the URL carries the user. */
    public record Database(String url, String user) {
        public Connection connect() throws SQLException {
            return DriverManager.getConnection(url);
        }

        /** The {@code store} section of a configuration. */
        public String yaml() {
            return "store: {url: '" + url + "'}\n";
        }
    }

    private Postgres() throws IOException {
        directory = Path.of(CommandResult.of(unprivileged("mktemp", "-d", "/tmp/landed-postgres.XXXXXX"))
                .orThrow()
                .stdout()
                .strip());
        String sweep = "trap '' INT TERM; cat; \"$0\" stop -D \"$1\" -m immediate; rm -rf \"$1\"";
        sweeper = unprivileged("sh", "-c", sweep, program("pg_ctl"), directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        CommandResult.of(unprivileged(
                        program("initdb"),
                        "-D",
                        directory.toString(),
                        "-U",
                        USER,
                        "-A",
                        "trust",
                        "-E",
                        "UTF8",
                        "--no-locale",
                        "--no-sync"))
                .orThrow();
        // Tests kill processes, never the machine, so the page cache is durable enough.
        Files.writeString(directory.resolve("postgresql.conf"), """
                listen_addresses = '127.0.0.1'
                port = %s
                unix_socket_directories = ''
                dynamic_shared_memory_type = mmap
                shared_buffers = 32MB
                fsync = off
                """.formatted(port), StandardOpenOption.APPEND);
        launch();
    }

    /** The server of this JVM. Take a {@link #newDatabase} from it, and neither stop nor close it. */
    public static synchronized Postgres shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** A server of the caller's own, to stop, kill and restart. */
    public static Postgres start() {
        try {
            return new Postgres();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Database newDatabase() {
        String name = "test_" + databases.incrementAndGet();
        Jdbi.create(url("postgres")).useHandle(handle -> handle.execute("CREATE DATABASE " + name));
        return new Database(url(name), USER);
    }

    /** A fast shutdown: sessions are ended, and the data is left clean. */
    public void stop() {
        if (server.isAlive()) {
            Child.signal(server.handle().pid(), "INT");
            server.awaitExit(LIMIT);
        }
    }

    /** {@code kill -9} of the server and of each session, so the next start must recover. */
    public void kill() {
        if (server.isAlive()) {
            // Frozen first, or it would replace the sessions as they die.
            Child.signal(server.handle().pid(), "STOP");
            server.handle().children().forEach(ProcessHandle::destroyForcibly);
            server.close();
        }
    }

    /** Starts again on the same port and data, after a {@link #stop} if it is still running. */
    public void restart() {
        stop();
        launch();
    }

    @Override
    public void close() {
        stop();
        try {
            sweeper.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sweeper.onExit().join();
    }

    private void launch() {
        server = Child.start(unprivileged(program("postgres"), "-D", directory.toString()));
        await("PostgreSQL to accept connections")
                .pollInterval(Duration.ofMillis(25))
                .atMost(LIMIT)
                .failFast(() -> assertThat(server.isAlive()).as(server::stderr).isTrue())
                .ignoreExceptionsInstanceOf(SQLException.class)
                .untilAsserted(
                        () -> DriverManager.getConnection(url("postgres")).close());
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=" + USER;
    }

    private String program(String name) {
        return programs.resolve(name).toString();
    }

    /** PostgreSQL refuses to run as root. */
    private static ProcessBuilder unprivileged(String... command) {
        return new ProcessBuilder(Unprivileged.command(List.of(command))).directory(new File("/"));
    }

    private static Path findPrograms() throws IOException {
        List<Path> places = new ArrayList<>();
        Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(Path::of)
                .forEach(places::add);
        Path debian = Path.of("/usr/lib/postgresql");
        if (Files.isDirectory(debian)) {
            try (Stream<Path> versions = Files.list(debian)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> places.add(version.resolve("bin")));
            }
        }
        for (Path place : places) {
            if (Files.isExecutable(place.resolve("initdb"))) {
                return place.resolve("initdb").toRealPath().getParent();
            }
        }
        throw new IllegalStateException("These tests need a PostgreSQL server, but initdb is neither on PATH nor in "
                + debian + "/*/bin. Install one: `apt-get install postgresql` or `brew install postgresql`.");
    }
}
