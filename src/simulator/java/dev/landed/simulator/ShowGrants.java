package dev.landed.simulator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SHOW GRANTS [TO USER name | TO ROLE name]}. */
final class ShowGrants {
    private static final String GRANTOR = "SECURITYADMIN";
    private static final List<Column> TO_USER =
            Column.list("created_on:TIMESTAMP_LTZ role granted_to grantee_name granted_by");
    private static final List<Column> TO_ROLE = Column.list(
            "created_on:TIMESTAMP_LTZ privilege granted_on name granted_to grantee_name grant_option granted_by");

    private ShowGrants() {}

    static Result run(Query query) {
        TokenStream sql = query.sql;
        if (sql.accept("TO", "ROLE")) {
            String role = sql.identifier();
            sql.end();
            return toRole(query, role);
        }
        String user = sql.accept("TO", "USER") ? sql.identifier() : query.session.user();
        sql.end();
        if (!user.equals(query.session.user())) {
            throw SnowflakeError.missing("User", user);
        }
        return new Result(
                TO_USER,
                Collections.singletonList(Result.row(Instant.EPOCH, query.session.role(), "USER", user, GRANTOR)));
    }

    private static Result toRole(Query query, String role) {
        Model model = query.model;
        List<@Nullable Object[]> rows = new ArrayList<>();
        model.catalog
                .within(List.of())
                .filter(table -> table.granted)
                .forEachOrdered(table -> model.roles
                        .privileges(role, table)
                        .forEach(privilege ->
                                rows.add(grant(role, privilege, table.kind.name(), table.name.toString()))));
        model.roles
                .warehouses(role, query.session)
                .forEach(warehouse -> rows.add(grant(role, "USAGE", "WAREHOUSE", QualifiedName.quote(warehouse))));
        return new Result(TO_ROLE, rows);
    }

    private static @Nullable Object[] grant(String role, String privilege, String kind, String name) {
        return Result.row(Instant.EPOCH, privilege, kind, name, "ROLE", role, "false", GRANTOR);
    }
}
