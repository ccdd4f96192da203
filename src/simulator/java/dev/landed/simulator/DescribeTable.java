package dev.landed.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code DESC[RIBE] [DYNAMIC] TABLE | VIEW name}, which needs no warehouse. */
final class DescribeTable {
    private static final List<Column> COLUMNS = Stream.of(
                    "name",
                    "type",
                    "kind",
                    "null?",
                    "default",
                    "primary key",
                    "unique key",
                    "check",
                    "expression",
                    "comment",
                    "policy name",
                    "privacy domain")
            .map(label -> new Column(label, SqlType.TEXT))
            .toList();

    private DescribeTable() {}

    static Result run(Query query) {
        TokenStream sql = query.sql;
        if (!sql.accept("VIEW") && !sql.accept("DYNAMIC", "TABLE")) {
            sql.expect("TABLE");
        }
        List<String> name = sql.name();
        sql.end();
        Rows rows = RowQuery.presentRows(query, name);
        List<@Nullable Object[]> described = new ArrayList<>();
        for (int i = 0; i < rows.columns.size(); i++) {
            described.add(Result.row(
                    rows.columns.get(i),
                    rows.type(i).described(rows.scale(i)),
                    "COLUMN",
                    "Y",
                    null,
                    "N",
                    "N",
                    null,
                    null,
                    null,
                    null,
                    null));
        }
        return new Result(COLUMNS, described);
    }
}
