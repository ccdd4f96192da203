package dev.landed.explain;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.cause.StoredCauses;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.store.KeptRows;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one transaction has read about some subjects and their tables. */
public final class SubjectRows {
    final KeptRows<String, Cursor> cursors;
    final KeptRows<String, SubjectState> states;
    final KeptRows<String, Instant> lateTicks;
    final KeptRows<TableName, List<StoredTable>> tables;
    final KeptRows<TableName, List<Problem>> tableProblems;
    final KeptRows<TableName, RootCause> causes;

    SubjectRows(Tx tx) {
        cursors = new KeptRows<>(new Cursors(tx)::of);
        states = new KeptRows<>(new Subjects(tx)::of);
        lateTicks = new KeptRows<>(new MissedDeadlines(tx)::newestOpenTicks);
        tables = new KeptRows<>(
                names -> new StoredTables(tx).of(names).stream().collect(groupingBy(StoredTable::table)));
        tableProblems = new KeptRows<>(names -> new Problems(tx)
                        .open(
                                names.stream().map(TableName::toString).toList(),
                                ProblemKind.NOT_VISIBLE,
                                ProblemKind.SUSPENDED,
                                ProblemKind.STALE)
                        .stream()
                        .sorted(Comparator.comparing(Problem::kind))
                        .collect(groupingBy(Problem::table)));
        causes = new KeptRows<>(new StoredCauses(tx)::of);
    }

    void readAhead(List<Subject> subjects, List<TableName> furtherTables) {
        List<String> names = subjects.stream().map(Subject::name).toList();
        Stream.of(cursors, states, lateTicks).forEach(rows -> rows.readAhead(names));
        readAhead(Stream.concat(
                        subjects.stream()
                                .flatMap(subject -> subject.inputs().stream())
                                .map(Input::name),
                        furtherTables.stream())
                .toList());
    }

    void readAhead(List<TableName> names) {
        Stream.of(tables, tableProblems, causes).forEach(rows -> rows.readAhead(names));
    }

    Optional<StoredTable> table(TableName name, Signal signal) {
        return tables.of(name).orElse(List.of()).stream()
                .filter(stored -> stored.signal() == signal)
                .findFirst();
    }

    List<Problem> problemsOf(TableName table) {
        return tableProblems.of(table).orElse(List.of());
    }

    /** The time of the table's data, under the signal that has one. */
    public @Nullable Instant dataTimestamp(TableName name) {
        return table(name, Signal.REFRESH).flatMap(StoredTable::dataTimestamp).orElse(null);
    }
}
