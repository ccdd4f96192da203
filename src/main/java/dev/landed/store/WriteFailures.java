package dev.landed.store;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why this replica's writes fail, if they do. The store cannot be asked to remember that. */
final class WriteFailures {
    /** The watcher tries again every second, so after this long nothing wants the room any more. */
    private static final Duration FULL_DISK_SHOWN_FOR = Duration.ofSeconds(10);

    private final InstantSource clock;
    private @Nullable String ofWrite;
    private @Nullable String ofLease;
    private @Nullable String ofFullDisk;
    private Instant fullDiskAt = Instant.EPOCH;

    WriteFailures(InstantSource clock) {
        this.clock = clock;
    }

    synchronized void failed(StoreFailure failure, boolean lease) {
        if (lease) {
            ofLease = failure.getMessage();
        } else {
            ofWrite = failure.getMessage();
        }
        if (failure.isDiskFull()) {
            ofFullDisk = failure.getMessage();
            fullDiskAt = clock.instant();
        }
    }

    /** The lease can be renewed while every other write fails, and a full disk may refuse only new events. */
    synchronized void succeeded(WriteSummary written, boolean lease) {
        ofLease = null;
        if (!lease) {
            ofWrite = null;
        }
        if (written.needsRoom()) {
            ofFullDisk = null;
        }
    }

    synchronized Optional<String> message() {
        boolean stillFull = Duration.between(fullDiskAt, clock.instant()).abs().compareTo(FULL_DISK_SHOWN_FOR) < 0;
        return Optional.ofNullable(ofWrite)
                .or(() -> Optional.ofNullable(ofLease))
                .or(() -> Optional.ofNullable(stillFull ? ofFullDisk : null));
    }
}
