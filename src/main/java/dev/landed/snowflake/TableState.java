package dev.landed.snowflake;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the last read said about one table. */
public sealed interface TableState {

    /** The data timestamp, if this is a dynamic table that has one. */
    default Optional<Instant> dataTimestamp() {
        return this instanceof Filled filled && filled.version() instanceof Version.Refresh refresh
                ? Optional.of(refresh.dataTimestamp())
                : Optional.empty();
    }

    /** The read failed, or there has been none. */
    record Unreachable(String cause) implements TableState {}

    /** A complete read did not list the table. */
    record Absent() implements TableState {}

    /** The table exists and has never refreshed. */
    record Unfilled() implements TableState {}

    record Filled(
            Version version, @Nullable Long rows, @Nullable Long bytes) implements TableState {}
}
