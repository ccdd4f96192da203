package dev.landed.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

class SqliteStoreTest extends StoreContract {

    @Override
    StoreSettings newStore(Path directory) {
        return new StoreSettings(
                Secret.of(StoreSettings.SQLITE + directory.resolve("my store?.db")),
                null,
                null,
                null,
                Duration.ofDays(7),
                null);
    }

    @Test
    void everyCommitIsSynced() {
        assertThat(store.<String>read(tx -> tx.handle()
                        .select("SELECT journal_mode || synchronous FROM pragma_journal_mode, pragma_synchronous")
                        .mapTo(String.class)
                        .one()))
                .isEqualTo("wal2");
    }

    @Test
    void aSecondDaemonIsRefusedAndARestartLeadsAtOnce() {
        assertThat(Term.begin(store, "crashed")).isPresent();
        assertThatThrownBy(() -> Store.open(settings, "acme", clock)).hasMessageContaining("in use by another daemon");

        store.close();
        store = Store.open(settings, "acme", clock);
        assertThat(Term.begin(store, "restarted")).isPresent();
    }

    @Test
    void aLinkToAStoreInUseIsRefused(@TempDir Path directory) throws IOException {
        StoreSettings linked = newStore(directory);
        Files.createSymbolicLink(
                linked.sqliteFile().orElseThrow(), settings.sqliteFile().orElseThrow());
        assertThatThrownBy(() -> Store.open(linked, "acme", clock)).hasMessageContaining("in use by another daemon");
    }

    @Test
    void aFileThatIsNoDatabaseIsNamedAndLeftAlone(@TempDir Path directory) throws IOException {
        StoreSettings other = newStore(directory);
        Path file = Files.writeString(other.sqliteFile().orElseThrow(), "precious notes ".repeat(100));
        assertThatThrownBy(() -> Store.open(other, "acme", clock))
                .hasMessageContainingAll(file.toString(), "not a database");
        assertThat(file).hasContent("precious notes ".repeat(100));
    }

    @Test
    void aMillionDeliveredRowsAddNoWork() {
        long withNone = instructions();
        addDelivered(1_000_000);
        assertThat(instructions()).isLessThan(2 * withNone);
    }

    private long instructions() {
        AtomicLong count = new AtomicLong();
        store.update(tx -> {
            try {
                Connection connection = tx.handle().getConnection().unwrap(SQLiteConnection.class);
                ProgressHandler.setHandler(connection, 1, new ProgressHandler() {
                    @Override
                    protected int progress() {
                        count.incrementAndGet();
                        return 0;
                    }
                });
                deliverOneAndReport(tx);
                ProgressHandler.clearHandler(connection);
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        });
        return count.get();
    }
}
