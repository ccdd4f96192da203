package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.demo.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** A real PgBouncer in transaction mode, in front of one database. Each transaction gets the next server session. */
public final class PgBouncer implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/sbin/pgbouncer");

    private final int port = Ports.free();
    private final Postgres.Database database;
    private final Path settings;
    private final Child server;

    public PgBouncer(Postgres.Database behind) throws IOException {
        URI target = URI.create(behind.url().substring("jdbc:".length()));
        database = new Postgres.Database(
                "jdbc:postgresql://127.0.0.1:" + port + "/pooled?user=" + behind.user(), behind.user());
        settings = Files.writeString(Files.createTempFile("landed-pgbouncer", ".ini"), """
                [databases]
                pooled = host=127.0.0.1 port=%s dbname=%s user=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %s
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_round_robin = 1
                """.formatted(
                        target.getPort(), target.getPath().substring(1), behind.user(), port));
        Files.setPosixFilePermissions(settings, PosixFilePermissions.fromString("rw-r--r--"));
        String program = Files.isExecutable(DEBIAN) ? DEBIAN.toString() : "pgbouncer";
        server = Child.start(new ProcessBuilder(Unprivileged.command(List.of(program, settings.toString()))));
        await("PgBouncer to accept connections")
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(1))
                .failFast(() -> assertThat(server.isAlive()).as(server::stderr).isTrue())
                .ignoreExceptionsInstanceOf(ConnectionException.class)
                .untilAsserted(this::openThreeServerSessions);
    }

    /** The same database, reached through the pooler. */
    public Postgres.Database database() {
        return database;
    }

    @Override
    public void close() throws IOException {
        server.close();
        Files.delete(settings);
    }

    /** With a single session behind it, a pooler would hide no state from its clients. */
    private void openThreeServerSessions() {
        Jdbi pooled = Jdbi.create(database.url() + "&prepareThreshold=0");
        try (Handle first = pooled.open();
                Handle second = pooled.open();
                Handle third = pooled.open()) {
            List<Handle> all = List.of(first, second, third);
            all.forEach(handle -> handle.begin().execute("SELECT 1"));
            all.forEach(Handle::commit);
        }
    }
}
