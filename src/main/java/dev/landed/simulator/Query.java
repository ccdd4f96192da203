package dev.landed.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** One statement as it runs: its session, its text and its bind variables. */
final class Query {
    final Model model;
    final LoginSession session;
    final TokenStream sql;
    final JsonNode bindings;
    boolean usedWarehouse;

    Query(Model model, LoginSession session, String sql, JsonNode bindings) {
        this.model = model;
        this.session = session;
        this.sql = new TokenStream(sql);
        this.bindings = bindings;
    }

    Result run() {
        if (sql.accept("SELECT")) {
            return new Select(this).run();
        }
        sql.expect("SHOW");
        if (sql.accept("DYNAMIC", "TABLES")) {
            return ShowDynamicTables.run(this);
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

    /** The relation of that name, if the role may see it. */
    Relation relation(List<String> parts) {
        List<String> whole = qualify(parts, 3);
        var name = new QualifiedName(whole.get(0), whole.get(1), whole.get(2));
        return model.catalog
                .find(name)
                .filter(relation -> relation.granted)
                .orElseThrow(() -> SnowflakeError.missing("Object", name));
    }
}
