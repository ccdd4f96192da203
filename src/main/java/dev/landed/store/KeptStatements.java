package dev.landed.store;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.CoreStatement;

/**
 * One SQLite connection's prepared statements, kept for their next use. Its driver keeps none, and compiling one of
 * ours costs several times as much as running it. PostgreSQL's driver does this by itself.
 */
final class KeptStatements extends DefaultStatementBuilder {

    private static final int MOST = 200;

    private final SQLiteConnection connection;
    /** The least recently used first. One that is in use is not here, so a nested query gets another. */
    private final Map<String, PreparedStatement> idle = new LinkedHashMap<>();

    private final IdentityHashMap<Statement, String> inUse = new IdentityHashMap<>();

    /** @param connection the driver's own, since the pool closes what was prepared through it */
    KeptStatements(SQLiteConnection connection) {
        this.connection = connection;
    }

    boolean closed() {
        return connection.getDatabase().isClosed();
    }

    @Override
    public PreparedStatement create(Connection pooled, String sql, @Nullable StatementContext context)
            throws SQLException {
        PreparedStatement kept = idle.remove(sql);
        PreparedStatement statement = kept == null ? connection.prepareStatement(sql) : kept;
        inUse.put(statement, sql);
        return statement;
    }

    @Override
    public void close(Connection pooled, String sql, Statement statement) throws SQLException {
        String prepared = inUse.remove(statement);
        // The driver frees a statement that has failed, which only its pointer tells.
        if (prepared == null
                || ((CoreStatement) statement).pointer.isClosed()
                || idle.putIfAbsent(prepared, (PreparedStatement) statement) != null) {
            statement.close();
            return;
        }
        statement.clearBatch();
        if (idle.size() > MOST) {
            requireNonNull(idle.remove(idle.keySet().iterator().next())).close();
        }
    }
}
