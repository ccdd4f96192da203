package dev.landed.explain;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.explain.Status.ScopeStatus;
import dev.landed.poll.Scopes;
import dev.landed.poll.StoredTable;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.ScopeNames;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.Input;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When each scope was last read, and so how old our knowledge is. */
final class ScopeReads {
    /** Predictive polling leaves no longer gap. */
    private static final int LONGEST_GAP_IN_INTERVALS = 3;

    private final Map<String, ScopeStatus> scopes = new TreeMap<>();
    private final @Nullable String leader;
    private final boolean storeFails;
    private final Duration takeover;
    private final Instant now;

    ScopeReads(Tx tx, Config config, boolean storeFails, Instant now) {
        this.now = now;
        // A standby leads within a second of the end of the lease.
        takeover = Term.lease(config.store().sqliteFile().isEmpty()).plusSeconds(1);
        leader = tx.daemon().leader().orElse(null);
        this.storeFails = storeFails;
        Map<String, String> failing =
                new Problems(tx).open(ProblemKind.UNREACHABLE).stream().collect(toMap(Problem::name, Problem::detail));
        failing.forEach((name, fault) -> scopes.put(name, new ScopeStatus(name, null, false, 0, "", fault)));
        Instant oldestInTime = now.minus(config.poll().interval().multipliedBy(LONGEST_GAP_IN_INTERVALS))
                .minus(config.snowflake().timeout());
        for (Scopes.LastRead read : new Scopes(tx).all()) {
            boolean overdue = read.at().isBefore(oldestInTime);
            scopes.put(
                    read.scope(),
                    new ScopeStatus(
                            read.scope(),
                            read.at(),
                            overdue,
                            read.tables(),
                            read.cadence(),
                            failing.get(read.scope())));
        }
    }

    boolean led() {
        return leader != null;
    }

    List<ScopeStatus> all() {
        return List.copyOf(scopes.values());
    }

    /** The scope that last listed the table or, if an edit has replaced that one or there was none, the one that covers it. */
    Optional<ScopeStatus> scopeOf(Input input, @Nullable StoredTable seen) {
        return Optional.ofNullable(seen)
                .map(table -> scopes.get(table.scope()))
                .or(() -> input.signal() == Signal.COMMIT
                        ? Optional.ofNullable(scopes.get(ScopeNames.COMMIT_TOKENS))
                        : scopeOf(TablePattern.exactly(input.name())));
    }

    Optional<ScopeStatus> scopeOf(TablePattern pattern) {
        return ScopeNames.covering(pattern.database(), pattern.schema()).stream()
                .map(scopes::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The names of the scopes that read a trigger, or the subject that it has for one table. */
    Stream<String> scopesOf(Trigger trigger, Optional<TableName> table) {
        List<TablePattern> patterns =
                table.map(TablePattern::exactly).map(List::of).orElse(trigger.each());
        return Stream.concat(
                        trigger.inputs().stream().map(input -> scopeOf(input, null)),
                        patterns.stream().map(this::scopeOf))
                .flatMap(Optional::stream)
                .map(ScopeStatus::name)
                .distinct();
    }

    Knowledge knowledgeOfTables(List<TableStatus> tables) {
        return knowledge(
                tables.stream().map(TableStatus::scope).filter(Objects::nonNull).toList());
    }

    Knowledge knowledge(List<ScopeStatus> used) {
        Instant readAt = used.stream()
                .map(ScopeStatus::readAt)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        List<String> unread = names(used, scope -> scope.readAt() == null);
        String age = readAt == null || !unread.isEmpty()
                ? (unread.isEmpty() ? "no read has succeeded" : "no read of " + Phrases.list(unread) + " has succeeded")
                        + " yet"
                : "what follows is as of " + Phrases.time(readAt) + " (" + Phrases.relative(readAt, now) + ")";
        return new Knowledge(
                leader,
                readAt,
                doubt(used)
                        .map(doubt -> doubt.cause() + ", and " + age + ". " + doubt.remedy())
                        .orElse(null));
    }

    boolean current(List<ScopeStatus> used) {
        return doubt(used).isEmpty();
    }

    private record Doubt(String cause, String remedy) {}

    private Optional<Doubt> doubt(List<ScopeStatus> used) {
        if (storeFails) {
            return Optional.of(new Doubt(
                    "The store refuses writes, so nothing fires", "Fix the store: landed status shows its error."));
        }
        if (leader == null) {
            return Optional.of(new Doubt(
                    "No replica is leading, so nothing is read, fired or delivered",
                    "If this lasts more than " + Durations.format(takeover) + ", look at the daemons' logs."));
        }
        List<String> failing = names(used, scope -> scope.fault() != null);
        if (!failing.isEmpty()) {
            return Optional.of(new Doubt(
                    "Reads of " + Phrases.list(failing) + " are failing",
                    "What has landed is announced once a read succeeds."));
        }
        List<String> overdue = names(used, ScopeStatus::overdue);
        return overdue.isEmpty()
                ? Optional.empty()
                : Optional.of(new Doubt(
                        "The read of " + Phrases.list(overdue) + " is overdue",
                        "Look at the log of the leader, " + leader + "."));
    }

    private static List<String> names(List<ScopeStatus> scopes, Predicate<ScopeStatus> test) {
        return scopes.stream().filter(test).map(ScopeStatus::name).distinct().toList();
    }
}
