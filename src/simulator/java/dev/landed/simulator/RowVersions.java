package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One table's contents over time, for Time Travel. */
final class RowVersions {
    private record Version(Instant committed, Instant dataTimestamp, Rows rows) {}

    /** The creation on the {@link CommitClock}. Time Travel reaches only what is later. */
    private final Instant created;

    /** Oldest first. */
    private final List<Version> versions = new ArrayList<>();

    Duration retention = Duration.ofDays(1);

    RowVersions(Instant created) {
        this.created = created;
    }

    void add(Instant committed, Instant dataTimestamp, Rows rows) {
        versions.add(new Version(
                committed, dataTimestamp, current().map(rows::typedLike).orElse(rows)));
        while (versions.size() > 1 && versions.get(1).committed().isBefore(committed.minus(retention))) {
            versions.remove(0);
        }
    }

    Optional<Rows> current() {
        return versions.isEmpty()
                ? Optional.empty()
                : Optional.of(versions.get(versions.size() - 1).rows());
    }

    boolean reaches(Instant time, Instant now) {
        return !retention.isZero() && time.isAfter(created) && !time.isBefore(now.minus(retention));
    }

    /** The rows of that time, with today's columns. There are none before the first version. */
    Optional<Rows> at(Instant time, boolean byDataTimestamp) {
        return current()
                .map(today -> versions.stream()
                        .filter(version ->
                                !(byDataTimestamp ? version.dataTimestamp() : version.committed()).isAfter(time))
                        .reduce((earlier, later) -> later)
                        .map(version -> version.rows().under(today))
                        .orElseGet(today::emptied));
    }
}
