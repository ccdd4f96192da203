package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Everything that statements read and actions change, under the timeline's lock. */
final class Model {
    private static final int SUB_MILLISECOND_NANOS = 123_456;

    final AccountClock timeline;
    final CommitClock commits;
    final Roles roles = new Roles();
    final Catalog catalog = new Catalog();
    final Pipelines pipelines = new Pipelines(catalog);
    final PastRefreshes history = new PastRefreshes();
    final Refresher refresher = new Refresher(this);
    final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    Duration historyLag = Duration.ZERO;
    UnaryOperator<List<String>> showColumns = UnaryOperator.identity();

    private final Map<QualifiedName, Instant> lastCreated = new HashMap<>();
    private long lastCommitToken;

    Model(InstantSource clock) {
        timeline = new AccountClock(clock);
        commits = new CommitClock(timeline);
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    Relation create(Relation.Kind kind, QualifiedName name, List<QualifiedName> sources) {
        sources.forEach(catalog::get);
        var relation =
                new Relation(kind, name, stampAfter(lastCreated.get(name)), sources, new RowVersions(commits.create()));
        catalog.add(name, relation);
        lastCreated.put(name, relation.createdOn);
        touch(relation);
        return relation;
    }

    /** The present as a timestamp, but later than the previous one even if the clock stands still. */
    Instant stampAfter(@Nullable Instant previous) {
        Instant stamp = timeline.now()
                .truncatedTo(ChronoUnit.MILLIS)
                .minusNanos(has(Quirk.NANOSECOND_TIMESTAMPS) ? SUB_MILLISECOND_NANOS : 0);
        return previous == null || stamp.isAfter(previous) ? stamp : previous.plusMillis(1);
    }

    void touch(Relation relation) {
        lastCommitToken = Math.max(lastCommitToken + 1, AccountClock.nanos(timeline.now()));
        relation.commitToken = lastCommitToken;
    }

    /** The newest token of the relation and of all that it reads through views. */
    long commitToken(Relation relation) {
        long token = relation.commitToken;
        Set<QualifiedName> seen = new HashSet<>();
        for (Deque<QualifiedName> open = new ArrayDeque<>(relation.sources); !open.isEmpty(); ) {
            QualifiedName name = open.remove();
            if (seen.add(name)) {
                Relation source = catalog.find(name).orElseThrow(() -> SnowflakeError.missing("Object", name));
                token = Math.max(token, source.commitToken);
                open.addAll(source.sources);
            }
        }
        return token;
    }

    String schedulingState(Relation table) {
        if (pipelines.suspension(table).isPresent()
                || (table.schedulerDisabled() && has(Quirk.DISABLED_SCHEDULER_IS_SUSPENDED))) {
            return "SUSPENDED";
        }
        return has(Quirk.ACTIVE_IS_RUNNING) ? "RUNNING" : "ACTIVE";
    }

    String qualified(QualifiedName name) {
        return has(Quirk.QUALIFIED_NAME_IS_UNQUOTED) ? String.join(".", name.parts()) : name.toString();
    }
}
