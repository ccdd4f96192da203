package dev.landed.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.ByteSizes;
import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.StoreSettings;
import dev.landed.trigger.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the store without creating, migrating or locking it.
 *
 * @param stored null if the store could not be read
 */
record StoreCheck(Check check, @Nullable StoredState stored) {
    private static final String NAME = "store";

    static StoreCheck of(Config config, List<Subject> subjects, Instant now) {
        Optional<Path> file = config.store().sqliteFile();
        String name = file.map(path -> "The store at " + path).orElse("The PostgreSQL store");
        Optional<Path> unwritable = file.flatMap(StoreCheck::unwritable);
        if (unwritable.isPresent()) {
            return new StoreCheck(
                    Check.failed(
                            NAME,
                            "%s cannot be written by this user, because of %s. Point store.url at a writable folder."
                                    .formatted(name, unwritable.get())),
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

    /** A warning if the forecast exceeds {@code store.max-size}, or what a SQLite file's disk can hold. */
    static Optional<Check> room(StoreSettings settings, Forecast forecast) {
        long disk = settings.sqliteFile().map(StoreCheck::diskRoom).orElse(Long.MAX_VALUE);
        long room = Math.min(disk, requireNonNullElse(settings.maxSize(), Long.MAX_VALUE));
        if (forecast.bytesRetained() <= room) {
            return Optional.empty();
        }
        long minutes = Math.max(1, Duration.ofDays(1).toMinutes() * room / forecast.bytesPerDay());
        return Optional.of(Check.warning(
                NAME,
                "%s of events may take %s, but %s %s. Finished events would be removed after about %s. Make more room, shorten store.retention, or fire less often with min-interval."
                        .formatted(
                                Durations.format(settings.retention()),
                                ByteSizes.format(forecast.bytesRetained()),
                                room == disk ? "the store's disk has room for" : "store.max-size is",
                                ByteSizes.format(room),
                                Durations.format(
                                        minutes < 120
                                                ? Duration.ofMinutes(minutes)
                                                : Duration.ofHours(minutes / 60)))));
    }

    private static long diskRoom(Path file) {
        return Stream.iterate(file, Objects::nonNull, Path::getParent)
                .map(Path::toFile)
                .filter(existing -> existing.getTotalSpace() > 0)
                .findFirst()
                .map(existing -> existing.getUsableSpace() + file.toFile().length())
                .orElse(Long.MAX_VALUE);
    }

    /** SQLite writes the file and two beside it, in a folder that the daemon makes if need be. */
    private static Optional<Path> unwritable(Path file) {
        if (Files.exists(file) && !Files.isWritable(file)) {
            return Optional.of(file);
        }
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .filter(folder -> !Files.isDirectory(folder) || !Files.isWritable(folder));
    }
}
