package dev.landed.simulator;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A connection through the real driver, with results as plain values. */
record Client(Connection connection) implements AutoCloseable {
    static Client connect(Simulator simulator, String... pairs) throws SQLException {
        var properties = new Properties();
        properties.putAll(Map.of("account", "acme-test", "user", "landed", "password", "any", "maxHttpRetries", "1"));
        for (int i = 0; i < pairs.length; i += 2) {
            properties.put(pairs[i], pairs[i + 1]);
        }
        return new Client(DriverManager.getConnection(simulator.url(), properties));
    }

    List<Map<String, Object>> rows(String sql, Object... binds) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < binds.length; i++) {
                statement.setObject(i + 1, binds[i]);
            }
            ResultSet result = statement.executeQuery();
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    Object cell = result.getObject(i);
                    row.put(
                            result.getMetaData().getColumnLabel(i),
                            cell instanceof java.sql.Timestamp time ? time.toInstant() : cell);
                }
                rows.add(row);
            }
            return rows;
        }
    }

    List<Object> column(String label, String sql) throws SQLException {
        return rows(sql).stream().map(row -> row.get(label)).toList();
    }

    /** The statement's vendor code, or 0 if it succeeds. */
    int codeOf(String sql) {
        try {
            rows(sql);
            return 0;
        } catch (SQLException e) {
            return e.getErrorCode();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
