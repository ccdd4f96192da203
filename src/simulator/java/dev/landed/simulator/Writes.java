package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The few statements that change the account. They are for the contract test, since Landed itself only reads. */
final class Writes {

    /** A refresh commits after its data timestamp, and a test must be able to look in between. */
    private static final Duration REFRESH_TAKES = Duration.ofMillis(150);

    private static final Schedule ONE_MINUTE_LAG = Schedule.every(Duration.ofSeconds(48));

    private final Query query;
    private final Model model;
    private final TokenStream sql;

    Writes(Query query) {
        this.query = query;
        model = query.model;
        sql = query.sql;
    }

    static boolean comeIn(TokenStream sql) {
        return Stream.of("CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE")
                .anyMatch(word -> sql.sees(0, word));
    }

    Result run() {
        if (sql.accept("ALTER", "DYNAMIC", "TABLE")) {
            alter(model.timeline.call(() -> query.relation(sql.name())));
        } else {
            model.timeline.run(this::change);
        }
        return new Result(
                Column.list("status"), Collections.singletonList(Result.row("Statement executed successfully.")));
    }

    private void change() {
        if (sql.accept("CREATE", "SCHEMA")) {
            List<String> schema = query.qualify(sql.name(), 2);
            if (model.catalog.exists(schema)) {
                throw exists(schema.get(1));
            }
            model.catalog.addSchema(schema.get(0), schema.get(1));
        } else if (sql.accept("DROP", "SCHEMA", "IF", "EXISTS")) {
            Optional.of(query.qualify(sql.name(), 2))
                    .filter(model.catalog::exists)
                    .ifPresent(model.catalog::dropSchema);
        } else if (sql.accept("DROP", "DYNAMIC", "TABLE") || sql.accept("DROP", "TABLE")) {
            model.catalog.drop(query.relation(sql.name()).name);
        } else if (sql.accept("CREATE", "ROW", "ACCESS", "POLICY")) {
            if (!sql.skipPast("-", ">", "FALSE")) {
                throw SnowflakeError.unsupported("a row access policy that shows any row, in the simulator");
            }
        } else if (sql.accept("CREATE")) {
            create(sql.accept("OR", "REPLACE"), sql.accept("DYNAMIC"));
        } else {
            changeRows();
        }
        sql.end();
    }

    private void create(boolean replace, boolean dynamic) {
        sql.expect("TABLE");
        QualifiedName name = query.tableName(sql.name());
        if (!model.catalog.exists(name.parts().subList(0, 2))) {
            throw SnowflakeError.missing("Schema", name.schema());
        }
        if (!replace && model.catalog.find(name).isPresent()) {
            throw exists(name.table());
        }
        if (dynamic) {
            createDynamic(name);
            return;
        }
        sql.expect("(");
        List<String> columns =
                sql.separated(",", () -> QualifiedName.quote(sql.identifier()) + " " + sql.take(Kind.WORD));
        sql.expect(")");
        put(Relation.Kind.TABLE, name);
        new SimulatedTable(model, name).write(Rows.of(columns.toArray(String[]::new)));
    }

    private void createDynamic(QualifiedName name) {
        Map<String, String> options = new HashMap<>();
        while (!sql.accept("AS")) {
            String option = sql.take(Kind.WORD);
            sql.expect("=");
            options.put(option, sql.next().text());
        }
        Definition definition = new Definition(query.session, sql.rest());
        List<Relation.Source> inputs = definition.inputs(model);
        Relation table = put(Relation.Kind.DYNAMIC_TABLE, name);
        table.definition = definition;
        table.inputs = inputs;
        table.altered.put("target_lag", options.get("TARGET_LAG"));
        table.altered.put("scheduler", options.get("SCHEDULER"));
        if (table.targetLagSeconds() != null) {
            model.refresher.follow(table, ONE_MINUTE_LAG);
        }
        if (!"ON_SCHEDULE".equals(options.get("INITIALIZE"))) {
            model.refresher.refreshAsDefined(table, Duration.ZERO);
        }
    }

    private Relation put(Relation.Kind kind, QualifiedName name) {
        model.catalog.find(name).ifPresent(old -> model.catalog.drop(name));
        return model.create(kind, name, List.of());
    }

    /** H2 runs the statement on a copy, and the table gets what is left. */
    private void changeRows() {
        int start = sql.mark();
        if (!sql.accept("INSERT", "INTO") && !sql.accept("DELETE", "FROM")) {
            sql.expect("UPDATE");
        }
        String verb = sql.textSince(start);
        List<String> name = sql.name();
        Relation table = query.relation(name);
        if (table.kind != Relation.Kind.TABLE) {
            throw SnowflakeError.unsupported("DML on anything but a plain table");
        }
        query.useWarehouse();
        Rows before = table.contents
                .current()
                .orElseThrow(() -> SnowflakeError.unsupported("DML on a table that was given no columns"));
        try (RowEngine engine = RowEngine.open()) {
            engine.load("COPY", "T", before);
            engine.change(verb + " COPY.T " + sql.rest());
            new SimulatedTable(model, table.name).write(Rows.of(engine.select("SELECT * FROM COPY.T")));
        }
    }

    private void alter(Relation table) {
        SimulatedTable actions = new SimulatedTable(model, table.name);
        if (sql.accept("SUSPEND")) {
            actions.suspend();
        } else if (sql.accept("RESUME")) {
            actions.resume();
        } else if (sql.accept("ADD", "ROW", "ACCESS", "POLICY")) {
            actions.hideRows();
        } else {
            sql.expect("REFRESH");
            awaitEnd(table, model.timeline.call(() -> model.refresher.refreshAsDefined(table, REFRESH_TAKES)));
        }
    }

    private void awaitEnd(Relation table, PastRefreshes.Entry refresh) {
        while (model.timeline.call(() -> model.timeline.now().isBefore(refresh.end()))) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
        if (!refresh.outcome().succeeded()) {
            throw new SnowflakeError(91930, "22000", "The refresh of " + table.name + " failed.");
        }
    }

    private static SnowflakeError exists(String name) {
        return SnowflakeError.compilation(2002, "42710", "Object '" + name + "' already exists.");
    }
}
