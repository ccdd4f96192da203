package dev.landed.watch;

import dev.landed.base.text.Words;
import dev.landed.cause.StoredCauses;
import dev.landed.check.CheckRounds;
import dev.landed.delivery.Deliveries;
import dev.landed.event.Events;
import dev.landed.job.AwaitedRuns;
import dev.landed.job.Runs;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.StoredRow;
import dev.landed.store.Term;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.Baselines;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stage that makes a problem of each row that could not be read, and ends it when the row has been repaired. */
final class DamagedRows implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(DamagedRows.class);
    private static final List<StoredRow<?>> TABLES = List.of(
            Cursors.ROW,
            Baselines.ROW,
            Subjects.ROW,
            FireRequests.ROW,
            Events.ROW,
            StoredTables.ROW,
            CheckRounds.ROW,
            Deliveries.ROW,
            Runs.ROW,
            AwaitedRuns.ROW,
            StoredCauses.ROW,
            Backfills.ROW,
            Problems.ROW);

    private final Term term;
    private final LookTimer timer = new LookTimer(Duration.ofMinutes(1));
    private final Set<StoredRow.Damaged> raised = new HashSet<>();

    DamagedRows(Term term) {
        this.term = term;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {}

    @Override
    public Instant step(WatchList watchList, Instant now) {
        List<StoredRow.Damaged> found =
                term.damagedRows().stream().filter(row -> !raised.contains(row)).toList();
        if (!found.isEmpty()) {
            term.update(tx -> new Problems(tx)
                    .raise(found.stream().map(row -> problem(row, now)).toList()));
            raised.addAll(found);
            LOG.error(
                    "The store has {} that cannot be read, such as {} in {}. landed status says what to do.",
                    Words.count(found.size(), "row"),
                    found.get(0).key(),
                    found.get(0).table());
        }
        if (timer.due(now)) {
            endRepaired(now);
            timer.looked(now);
        }
        return timer.next();
    }

    private void endRepaired(Instant now) {
        List<Problem> repaired = term.read(tx -> new Problems(tx)
                .open(ProblemKind.DAMAGED_ROW).stream()
                        .filter(problem -> problem.since().isBefore(now)
                                && !table(row(problem)).damaged(tx, row(problem).key()))
                        .toList());
        if (!repaired.isEmpty()) {
            repaired.stream().map(DamagedRows::row).forEach(row -> {
                term.damagedRows().remove(row);
                raised.remove(row);
            });
            term.update(tx -> {
                new Problems(tx).end(repaired.stream().map(Problem::key).toList(), ProblemOutcome.RECOVERED);
                new Runs(tx).lineUpAll(now);
            });
        }
    }

    private static Problem problem(StoredRow.Damaged row, Instant now) {
        return Problem.of(
                ProblemKind.DAMAGED_ROW,
                row.table() + "/" + row.key(),
                now,
                table(row).nextStep(row.key()));
    }

    private static StoredRow.Damaged row(Problem problem) {
        String[] parts = problem.name().split("/", 2);
        return new StoredRow.Damaged(parts[0], parts[1]);
    }

    private static StoredRow<?> table(StoredRow.Damaged row) {
        return TABLES.stream()
                .filter(table -> table.table().equals(row.table()))
                .findFirst()
                .orElseThrow();
    }
}
