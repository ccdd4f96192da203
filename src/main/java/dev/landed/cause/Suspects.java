package dev.landed.cause;

import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Incident;
import dev.landed.problem.Incidents;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.store.Tx;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The dynamic tables for which a root cause is worth looking up. */
public final class Suspects {
    private Suspects() {}

    /** Those of a subject's tables that have yet to reach a tick which it has missed, and then the stale and suspended. */
    public static List<TableName> of(Tx tx, Subject subject) {
        List<Input> dynamic = subject.inputs().stream()
                .filter(input -> input.signal() == Signal.REFRESH)
                .toList();
        List<TableName> firing =
                dynamic.stream().filter(Input::fires).map(Input::name).toList();
        Stream<TableName> behind = new MissedDeadlines(tx)
                .open(List.of(subject.name())).stream()
                        .map(MissedDeadline::tick)
                        .max(Comparator.naturalOrder())
                        .stream()
                        .flatMap(tick -> new StoredTables(tx)
                                .of(firing).stream()
                                        .filter(table -> table.signal() == Signal.REFRESH
                                                && !(table.reading() instanceof TableState.Absent))
                                        .filter(table -> table.dataTimestamp()
                                                .orElse(Instant.MIN)
                                                .isBefore(tick)))
                        .map(StoredTable::table)
                        .sorted();
        return Stream.concat(
                        behind, unhealthy(tx, dynamic.stream().map(Input::name).toList()).stream())
                .distinct()
                .toList();
    }

    public static List<TableName> unhealthy(Tx tx, List<TableName> tables) {
        return new Incidents(tx)
                .of(tables.stream().map(Incident::subjectOf).toList()).stream()
                        .filter(incident -> incident.problem().hasRootCause())
                        .flatMap(incident -> incident.table().stream())
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** The first of their causes that is certain, or else the first. */
    public static Optional<RootCause> cause(Tx tx, List<TableName> suspects) {
        Map<TableName, RootCause> causes = new StoredCauses(tx).of(suspects);
        return suspects.stream()
                .flatMap(table -> Stream.ofNullable(causes.get(table)))
                .min(Comparator.comparing(cause -> !cause.certain()));
    }
}
