package dev.landed.simulator;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One incarnation of a dynamic table, a table or a view. It is read and changed under the timeline's lock. */
final class Relation {
    enum Kind {
        DYNAMIC_TABLE,
        TABLE,
        VIEW
    }

    record Suspension(String reasonCode, Instant since) {}

    private static final Pattern LAG_PART = Pattern.compile("(\\d{1,9}) *(second|minute|hour|day)");
    private static final Map<String, Long> SECONDS = Map.of("second", 1L, "minute", 60L, "hour", 3600L, "day", 86_400L);

    final Kind kind;
    final Instant createdOn;
    final List<QualifiedName> sources;
    /** SHOW's text columns that differ from the usual. */
    final Map<String, @Nullable String> altered = new HashMap<>();

    QualifiedName name;
    boolean granted = true;
    long rows;
    long commitToken;

    @Nullable
    Instant dataTimestamp;

    @Nullable
    Instant shownDataTimestamp;

    @Nullable
    Suspension suspension;

    @Nullable
    String lastState;

    int failuresInARow;
    Instant busyUntil = Instant.EPOCH;
    Schedule schedule = Schedule.NEVER;
    /** Raised to call off the ticks that are on the timeline. */
    int scheduleEdition;

    Relation(Kind kind, QualifiedName name, Instant createdOn, List<QualifiedName> sources) {
        this.kind = kind;
        this.name = name;
        this.createdOn = createdOn;
        this.sources = sources;
    }

    @Nullable
    String targetLag() {
        return altered.getOrDefault("target_lag", "1 minute");
    }

    @Nullable
    Long targetLagSeconds() {
        Matcher part = LAG_PART.matcher(String.valueOf(targetLag()).toLowerCase(Locale.ROOT));
        long seconds = part.results()
                .mapToLong(p -> Long.parseLong(p.group(1)) * SECONDS.getOrDefault(p.group(2), 0L))
                .sum();
        return seconds == 0 ? null : seconds;
    }
}
