package dev.landed.simulator;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A dynamic table, a table or a view, until it is replaced. It is read and changed under the timeline's lock. */
final class Relation {
    enum Kind {
        DYNAMIC_TABLE,
        TABLE,
        VIEW
    }

    record Suspension(String reasonCode, Instant since) {}

    /** What a dynamic table reads. Refreshes, failures and suspensions do not cross a refresh boundary. */
    record Source(QualifiedName name, boolean acrossBoundary) {}

    /** What the history says of a refresh that did not succeed. */
    record Cause(String code, String message) {}

    private static final Pattern LAG_PART = Pattern.compile("(\\d{1,9}) *(second|minute|hour|day)");
    private static final Map<String, Long> SECONDS = Map.of("second", 1L, "minute", 60L, "hour", 3600L, "day", 86_400L);

    final Kind kind;
    final Instant createdOn;
    /** What a view is over. */
    final List<QualifiedName> sources;

    final RowVersions contents;
    /** SHOW's text columns that differ from the usual. */
    final Map<String, @Nullable String> altered = new HashMap<>();

    QualifiedName name;
    boolean granted = true;
    /** Whether a row access policy hides every row from queries. */
    boolean rowsHidden;

    /** The query of a dynamic table that was made with SQL. */
    @Nullable
    Definition definition;

    long rows;
    long commitToken;
    List<Source> inputs = List.of();

    /** Why every refresh fails, if the table is broken. */
    @Nullable
    Cause defect;

    @Nullable
    Instant dataTimestamp;

    @Nullable
    Instant shownDataTimestamp;

    @Nullable
    Suspension suspension;

    PastRefreshes.@Nullable Entry lastCompleted;

    PastRefreshes.@Nullable Entry lastScheduled;

    int failuresInARow;
    Instant busyUntil = Instant.EPOCH;
    Schedule schedule = Schedule.NEVER;
    RandomGenerator random = new SplittableRandom(0);
    /** Incremented to cancel the ticks that are already on the timeline. */
    int scheduleGeneration;

    Relation(Kind kind, QualifiedName name, Instant createdOn, List<QualifiedName> sources, RowVersions contents) {
        this.kind = kind;
        this.name = name;
        this.createdOn = createdOn;
        this.sources = sources;
        this.contents = contents;
    }

    boolean schedulerDisabled() {
        return "DISABLE".equalsIgnoreCase(altered.get("scheduler"));
    }

    @Nullable
    String targetLag() {
        return altered.getOrDefault("target_lag", schedulerDisabled() ? null : "1 minute");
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
