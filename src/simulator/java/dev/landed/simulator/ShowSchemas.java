package dev.landed.simulator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code SHOW [TERSE] SCHEMAS}. */
final class ShowSchemas {
    private static final List<Column> TERSE =
            Column.list("created_on:TIMESTAMP_LTZ name kind database_name schema_name");
    private static final List<Column> FULL = Column.list(
            "created_on:TIMESTAMP_LTZ name is_default is_current database_name owner comment options retention_time owner_role_type");

    private ShowSchemas() {}

    static Result run(Query query, boolean terse) {
        ShowClauses clauses = ShowClauses.parse(query, false);
        Catalog catalog = query.model.catalog;
        Collection<String> databases = clauses.scope().isEmpty() ? catalog.databases() : clauses.scope();
        Stream<List<String>> schemas = databases.stream()
                .flatMap(database -> catalog.schemasOf(database).stream().map(schema -> List.of(database, schema)));
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (List<String> schema : clauses.select(schemas, parts -> parts.get(1))) {
            String current = schema.equals(query.session.namespace()) ? "Y" : "N";
            rows.add(
                    terse
                            ? Result.row(Instant.EPOCH, schema.get(1), null, schema.get(0), null)
                            : Result.row(
                                    Instant.EPOCH,
                                    schema.get(1),
                                    "N",
                                    current,
                                    schema.get(0),
                                    "SYSADMIN",
                                    "",
                                    "",
                                    "1",
                                    "ROLE"));
        }
        return new Result(terse ? TERSE : FULL, rows);
    }
}
