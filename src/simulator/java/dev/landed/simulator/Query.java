package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One statement as it runs: its session, its text and its bind variables. */
final class Query {
    final Model model;
    final LoginSession session;
    final TokenStream sql;
    final JsonNode bindings;
    boolean usedWarehouse;
    private final boolean describeOnly;

    Query(Model model, LoginSession session, JsonNode request) {
        this.model = model;
        this.session = session;
        this.sql = new TokenStream(request.path("sqlText").asText());
        this.bindings = request.path("bindings");
        this.describeOnly = request.path("describeOnly").asBoolean();
    }

    /** A statement that the account runs by itself, in the session that defined it. */
    Query(Model model, LoginSession session, String sql) {
        this(model, session, JSON.createObjectNode().put("sqlText", sql));
    }

    Result run() {
        if (Writes.comeIn(sql)) {
            return new Writes(this).run();
        }
        if (sql.accept("EXPLAIN")) {
            sql.accept("USING", "TEXT");
            if (!readsRows()) {
                throw sql.unexpected();
            }
            model.timeline.call(() -> new RowQuery(this)).run(true);
            return new Result(Column.list("content"), Collections.singletonList(Result.row("The statement compiles.")));
        }
        return readsRows()
                ? model.timeline.call(() -> new RowQuery(this)).run(describeOnly)
                : model.timeline.call(this::readMetadata);
    }

    void useWarehouse() {
        String warehouse = session.warehouse();
        if (warehouse == null || !model.roles.mayUse(session.role(), warehouse)) {
            throw SnowflakeError.of(606);
        }
        usedWarehouse = true;
    }

    private boolean readsRows() {
        return (sql.sees(0, "SELECT") || sql.sees(0, "WITH") || sql.sees(0, "("))
                && sql.contains("FROM")
                && !sql.contains("FROM", "TABLE", "(");
    }

    private Result readMetadata() {
        if (sql.accept("SELECT")) {
            return new Select(this).run();
        }
        if (sql.accept("DESCRIBE") || sql.accept("DESC")) {
            return DescribeTable.run(this);
        }
        sql.expect("SHOW");
        if (sql.accept("DYNAMIC", "TABLES")) {
            return ShowDynamicTables.run(this);
        }
        if (sql.accept("GRANTS")) {
            return ShowGrants.run(this);
        }
        boolean terse = sql.accept("TERSE");
        sql.expect("SCHEMAS");
        return ShowSchemas.run(this, terse);
    }

    /** Completes a name to that many parts from the session's database and schema. */
    List<String> qualify(List<String> parts, int size) {
        if (parts.size() > size) {
            throw SnowflakeError.of(2043);
        }
        List<String> whole = new ArrayList<>();
        if (size - parts.size() > session.namespace().size()) {
            throw SnowflakeError.of(90105);
        }
        whole.addAll(session.namespace().subList(0, size - parts.size()));
        whole.addAll(parts);
        return whole;
    }

    /** Whether the name, completed from the session's database and schema, is a relation's. */
    boolean finds(List<String> parts) {
        return parts.size() <= 3
                && parts.size() + session.namespace().size() >= 3
                && model.catalog.find(tableName(parts)).isPresent();
    }

    /** The relation of that name, if the role may see it. */
    Relation relation(List<String> parts) {
        QualifiedName name = tableName(parts);
        return model.catalog
                .find(name)
                .filter(relation -> relation.granted)
                .orElseThrow(() -> SnowflakeError.missing("Object", name));
    }

    QualifiedName tableName(List<String> parts) {
        List<String> whole = qualify(parts, 3);
        return new QualifiedName(whole.get(0), whole.get(1), whole.get(2));
    }
}
