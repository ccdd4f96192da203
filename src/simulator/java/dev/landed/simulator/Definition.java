package dev.landed.simulator;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The query of a dynamic table that was made with SQL. A refresh runs it, and compares the result with the table. */
final class Definition {

    private final LoginSession session;
    private final String select;
    private List<Long> sourcesAtLastRefresh = List.of();

    Definition(LoginSession session, String select) {
        this.session = session;
        this.select = select;
    }

    /** Compiles it, and gives the tables that it reads. */
    List<Relation.Source> inputs(Model model) {
        RowQuery query = new RowQuery(new Query(model, session, select));
        query.run(true);
        return query.tables().stream()
                .map(table -> new Relation.Source(table.name, false))
                .toList();
    }

    RefreshOutcome refresh(Model model, Relation table) {
        try {
            RowQuery query = new RowQuery(new Query(model, session, select));
            List<Long> sources = query.tables().stream().map(model::commitToken).toList();
            table.defect = null;
            if (table.dataTimestamp != null && sources.equals(sourcesAtLastRefresh)) {
                return RefreshOutcome.noData();
            }
            Rows rows = Rows.of(query.run(false));
            Rows before = table.contents.current().orElseGet(rows::emptied);
            sourcesAtLastRefresh = sources;
            return new RefreshOutcome(
                    "SUCCEEDED",
                    "INCREMENTAL",
                    rows.missingFrom(before),
                    before.missingFrom(rows),
                    null,
                    Duration.ZERO,
                    rows);
        } catch (SnowflakeError error) {
            table.defect = new Relation.Cause(
                    String.format(Locale.ROOT, "%06d", error.code), String.valueOf(error.getMessage()));
            return RefreshOutcome.failed();
        }
    }
}
