package dev.landed.doctor;

import dev.landed.config.Config;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.trigger.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the store without creating, migrating or locking it.
 *
 * @param memory null if the store could not be read
 */
record StoreCheck(Check check, @Nullable StoredState memory) {
    private static final String NAME = "store";

    static StoreCheck of(Config config, List<Subject> subjects, Instant now) {
        Optional<Path> file = config.store().sqliteFile();
        String name = file.map(path -> "The store at " + path).orElse("The PostgreSQL store");
        Optional<Path> obstacle = file.flatMap(StoreCheck::obstacle);
        if (obstacle.isPresent()) {
            return new StoreCheck(
                    Check.failed(
                            NAME,
                            "%s cannot be written by this user, because of %s. Point store.url at a writable folder."
                                    .formatted(name, obstacle.get())),
                    null);
        }
        try {
            Optional<Store> existing =
                    Store.inspect(config.store(), config.snowflake().account());
            if (existing.isEmpty()) {
                return new StoreCheck(
                        Check.ok(NAME, name + " is within reach. The daemon will set it up when it starts."),
                        StoredState.EMPTY);
            }
            try (Store store = existing.get()) {
                return new StoreCheck(
                        Check.ok(NAME, name + " can be read."),
                        store.read(tx -> StoredState.read(tx, config.triggers(), subjects, now)));
            }
        } catch (StoreFailure failure) {
            return new StoreCheck(Check.failed(NAME, failure.getMessage()), null);
        }
    }

    /** SQLite writes the file and two beside it, in a folder that the daemon makes if need be. */
    private static Optional<Path> obstacle(Path file) {
        if (Files.exists(file) && !Files.isWritable(file)) {
            return Optional.of(file);
        }
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .filter(folder -> !Files.isDirectory(folder) || !Files.isWritable(folder));
    }
}
