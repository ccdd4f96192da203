package dev.landed.store;

import dev.landed.base.yaml.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where cursors and events are kept.
 *
 * @param url {@code jdbc:sqlite:} and an absolute path, or a PostgreSQL URL, which may hold a password
 * @param maxSize in bytes, or null for no limit but the disk
 */
public record StoreSettings(
        Secret url,
        @Nullable String user,
        @Nullable Secret password,
        @Nullable String schema,
        Duration retention,
        @Nullable Long maxSize) {
    public static final String SQLITE = "jdbc:sqlite:";

    public Optional<Path> sqliteFile() {
        String text = url.reveal();
        return text.startsWith(SQLITE) ? Optional.of(Path.of(text.substring(SQLITE.length()))) : Optional.empty();
    }
}
