package dev.landed.cause;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.PipelineTable;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.stage.Lookup;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Term;
import dev.landed.trigger.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stage that reads the pipelines and stores the root causes. A read wakes the warehouse, so only new trouble asks for
 * one, and trouble that merely lasts costs nothing more.
 */
public final class CauseReads implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(CauseReads.class);
    private static final Duration BETWEEN_READS = Duration.ofMinutes(5);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** A read covers other watched tables too, so that those which go stale before the next one have their cause. */
    private static final int TABLES_PER_READ = 5_000;

    private final Term term;
    private final BooleanSupplier wantedByAlerts;
    private final Account account;
    private final Lookup<Set<TableName>, List<StoredCauses.Found>> lookup;
    private final Set<TableName> wanted = new TreeSet<>();
    private final Cache<Object, Instant> firstNoticed;
    private final NavigableSet<Instant> waitsEnd = new TreeSet<>();
    private Set<TableName> beingRead = Set.of();
    private Instant nextRead = Instant.MIN;

    /** After a start or a failed read: trouble that began after this time, and is still open, is owed a read. */
    private @Nullable Instant unexplainedSince;

    private boolean enabled;
    private long releaseCount;

    public CauseReads(Term term, BooleanSupplier wantedByAlerts, WatchWiring wiring) {
        this.wantedByAlerts = wantedByAlerts;
        this.term = term;
        account = wiring.account();
        lookup = new Lookup<>(wiring);
        firstNoticed = Caffeine.newBuilder()
                .expireAfterWrite(LONGEST_WAIT.multipliedBy(2))
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(wiring.clock().millis()))
                .executor(Runnable::run)
                .build();
    }

    /**
     * Whether an alert should wait for its cause. The first call for a {@code trouble}, which is any value that stands
     * for it, asks for a read. No alert waits for a read that could not start in time.
     */
    public boolean awaited(Object trouble, Collection<TableName> tables, Instant now) {
        if (!enabled || tables.isEmpty()) {
            return false;
        }
        Instant noticed = firstNoticed.asMap().putIfAbsent(trouble, now);
        if (noticed == null) {
            tables.stream().filter(table -> !beingRead.contains(table)).forEach(wanted::add);
        }
        Instant end = requireNonNullElse(noticed, now).plus(LONGEST_WAIT);
        boolean waits = now.isBefore(end)
                && tables.stream()
                        .anyMatch(table ->
                                beingRead.contains(table) || (wanted.contains(table) && nextRead.isBefore(end)));
        if (waits) {
            waitsEnd.add(end);
        }
        return waits;
    }

    /** A number that changes whenever an alert that was {@link #awaited} may be free to go. */
    public long releaseCount() {
        return releaseCount;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        enabled = wantedByAlerts.getAsBoolean();
        if (!enabled) {
            wanted.clear();
            unexplainedSince = null;
            return;
        }
        Optional<StoredCauses.Read> last = term.read(tx -> new StoredCauses(tx).lastRead());
        last.ifPresent(read -> nextRead = read.startedAt().plus(BETWEEN_READS));
        unexplainedSince = last.filter(StoredCauses.Read::succeeded)
                .map(StoredCauses.Read::startedAt)
                .orElse(Instant.MIN);
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        long before = releaseCount;
        lookup.ended().ifPresent(this::store);
        if (lookup.idle() && !now.isBefore(nextRead)) {
            if (unexplainedSince != null) {
                wanted.addAll(openTrouble(watchList, unexplainedSince));
                unexplainedSince = null;
            }
            if (!wanted.isEmpty()) {
                start(watchList, now);
            }
        }
        if (!waitsEnd.headSet(now, true).isEmpty()) {
            waitsEnd.headSet(now, true).clear();
            releaseCount++;
        }
        Instant read = lookup.idle() && (!wanted.isEmpty() || unexplainedSince != null) ? nextRead : WHEN_WOKEN;
        Instant wait = waitsEnd.isEmpty() ? WHEN_WOKEN : waitsEnd.first();
        return releaseCount == before ? Collections.min(List.of(read, wait)) : now;
    }

    private void start(WatchList watchList, Instant now) {
        Set<TableName> tables = new TreeSet<>(wanted);
        tables.addAll(openTrouble(watchList, Instant.MIN));
        watchList.watched().stream()
                .filter(key -> key.signal() == Signal.REFRESH)
                .limit(Math.max(0, TABLES_PER_READ - tables.size()))
                .forEach(key -> tables.add(key.table()));
        // Stored first, so that a daemon which keeps crashing cannot keep the warehouse awake.
        term.update(tx -> new StoredCauses(tx).save(new StoredCauses.Read(now, false, null)));
        nextRead = now.plus(BETWEEN_READS);
        lookup.ask(tables, () -> causes(tables, account.pipelines(tables)));
        beingRead = tables;
        wanted.clear();
    }

    /** The dynamic tables that turned stale or suspended after a time, and those of the subjects that turned late. */
    private List<TableName> openTrouble(WatchList watchList, Instant after) {
        Stream<TableName> unhealthy = term
                .read(tx -> Stream.of(ProblemKind.STALE, ProblemKind.SUSPENDED)
                        .flatMap(kind -> new Problems(tx).open(kind).stream())
                        .toList())
                .stream()
                .filter(problem -> problem.since().isAfter(after))
                .map(Problem::table)
                .filter(table -> watchList.watches(new WatchedTable(table, Signal.REFRESH)));
        Stream<TableName> late = term.read(tx -> new MissedDeadlines(tx).open()).stream()
                .filter(missed -> missed.dueAt().isAfter(after))
                .flatMap(missed -> watchList.subject(missed.subject()).stream())
                .flatMap(subject -> subject.inputs().stream())
                .filter(input -> input.signal() == Signal.REFRESH)
                .map(Input::name);
        return Stream.concat(unhealthy, late).toList();
    }

    private static List<StoredCauses.Found> causes(Set<TableName> tables, Map<TableName, PipelineTable> pipelines) {
        CauseWalk walk = new CauseWalk(pipelines);
        return tables.stream()
                .flatMap(name -> Stream.ofNullable(pipelines.get(name)))
                .flatMap(table -> walk
                        .causeOf(table.name())
                        .map(cause -> new StoredCauses.Found(
                                table.name(), requireNonNullElse(table.dataTimestamp(), Instant.EPOCH), cause))
                        .stream())
                .toList();
    }

    private void store(Lookup.Result<Set<TableName>, List<StoredCauses.Found>> result) {
        List<StoredCauses.Found> found = result.answer();
        term.update(tx -> {
            new StoredCauses(tx).save(new StoredCauses.Read(result.started(), found != null, result.failure()));
            if (found != null) {
                new StoredCauses(tx).replaceAll(found);
            }
        });
        if (found == null) {
            LOG.warn("Alerts go without their root cause, which could not be read. {}", result.failure());
            unexplainedSince = enabled ? Instant.MIN : null;
        }
        lookup.clear();
        beingRead = Set.of();
        releaseCount++;
    }
}
