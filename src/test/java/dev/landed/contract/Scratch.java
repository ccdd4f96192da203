package dev.landed.contract;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.snowflake.SqlText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** A schema of the test's own, which goes when this is closed. In a statement, {@code $.} stands for it. */
final class Scratch implements AutoCloseable {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(15);
    private static final int MOST_LOOKS = 20;

    final Target target;
    final String schema;

    private final Connection own;
    private final Connection other;
    private final Connection noWarehouse;
    private final Writer replies;
    private int tables;

    /** One row of a reply, by the lower-case names of its columns. */
    record Row(Map<String, Object> cells) {
        String text(String column) {
            return Objects.toString(cells.get(column), "");
        }

        Instant time(String column) {
            return (Instant) cells.get(column);
        }
    }

    interface Look<T> {
        Optional<T> once() throws SQLException;
    }

    /** Logs in, and creates nothing yet. */
    Scratch(Target target, String schema, Writer replies) throws SQLException, IOException {
        this.target = target;
        this.schema = schema;
        this.replies = replies;
        own = target.connect(true);
        other = target.connect(true);
        noWarehouse = target.connect(false);
    }

    static String newName(Target target) {
        return (target.get("DATABASE") + ".LANDED_CONTRACT_"
                        + UUID.randomUUID().toString().replace("-", ""))
                .toUpperCase(Locale.ROOT);
    }

    List<Row> run(String sql) throws SQLException {
        return run(own, sql);
    }

    /** As a job would, on a connection that has made no change. */
    List<Row> runElsewhere(String sql) throws SQLException {
        return run(other, sql);
    }

    List<Row> runWithoutWarehouse(String sql) throws SQLException {
        if (!run(noWarehouse, "SELECT CURRENT_WAREHOUSE() AS w")
                .get(0)
                .text("w")
                .isEmpty()) {
            throw new NotTested("The user has a default warehouse. Take that away to test this.");
        }
        return run(noWarehouse, sql);
    }

    /** Makes a plain table with two rows, and gives its name. */
    String source() throws SQLException {
        String name = "S" + ++tables;
        run("CREATE TABLE $." + name + " (id NUMBER, amount NUMBER, sold_on DATE)");
        run("INSERT INTO $." + name + " VALUES (1, 10, DATE '2026-01-01'), (2, 20, DATE '2026-01-02')");
        return name;
    }

    /** Makes a dynamic table, and gives its name. */
    String dynamic(String options, String select) throws SQLException {
        String name = "D" + ++tables;
        replace(name, options, select);
        return name;
    }

    /** A copy of a table that refreshes only when it is told to. */
    String copyOf(String source) throws SQLException {
        return dynamic("TARGET_LAG = DOWNSTREAM", "SELECT id, amount, sold_on FROM $." + source);
    }

    void replace(String name, String options, String select) throws SQLException {
        run("CREATE OR REPLACE DYNAMIC TABLE $." + name + " " + options + " WAREHOUSE = " + target.get("WAREHOUSE")
                + " AS " + select);
    }

    void addRow(String source) throws SQLException {
        run("INSERT INTO $." + source + " VALUES (3, 30, DATE '2026-01-02')");
    }

    /** Gives the data timestamp that SHOW then has. */
    Instant refresh(String table) throws SQLException {
        run("ALTER DYNAMIC TABLE $." + table + " REFRESH");
        return show(table).time("data_timestamp");
    }

    Row show(String table) throws SQLException {
        return runElsewhere("SHOW DYNAMIC TABLES LIKE '" + table + "' IN SCHEMA " + schema).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError("SHOW does not list " + table));
    }

    long count(String table) throws SQLException {
        return Long.parseLong(
                runElsewhere("SELECT COUNT(*) AS n FROM $." + table).get(0).text("n"));
    }

    long countAt(String table, Instant time) throws SQLException {
        return count(table + " AT(TIMESTAMP => " + SqlText.time(time) + ")");
    }

    /** The statement for refresh history with these arguments, oldest first. */
    String history(String arguments) {
        return "SELECT NAME, STATE, STATE_CODE, DATA_TIMESTAMP, REFRESH_ACTION, REFRESH_TRIGGER, STATISTICS FROM TABLE("
                + target.get("DATABASE") + ".INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(" + arguments
                + ")) ORDER BY DATA_TIMESTAMP";
    }

    List<Row> historyOf(String table) throws SQLException {
        return run(history("NAME => '$." + table + "'"));
    }

    /** The history's row of a refresh, once it shows as succeeded. */
    Row inHistory(String table, Instant dataTimestamp) throws SQLException {
        return eventually(
                "history has the refresh of " + table + " at " + dataTimestamp,
                () -> historyOf(table).stream()
                        .filter(row -> dataTimestamp.equals(row.time("data_timestamp"))
                                && row.text("state").equals("SUCCEEDED"))
                        .findFirst());
    }

    <T> T eventually(String what, Look<T> look) throws SQLException {
        for (int looks = 0; looks < MOST_LOOKS; looks++) {
            Optional<T> found = look.once();
            if (found.isPresent()) {
                return found.get();
            }
            target.pass().accept(BETWEEN_LOOKS);
        }
        throw new AssertionError("Five minutes passed before " + what);
    }

    void note(String heading) {
        save(Map.of("assumption", heading));
    }

    @Override
    public synchronized void close() throws SQLException {
        if (!own.isClosed()) {
            try (own;
                    other;
                    noWarehouse) {
                run("DROP SCHEMA IF EXISTS " + schema);
            }
        }
    }

    private List<Row> run(Connection connection, String template) throws SQLException {
        String sql = template.replace("$.", schema + ".");
        try (Statement statement = connection.createStatement()) {
            List<Row> rows = new ArrayList<>();
            Map<String, String> types = new LinkedHashMap<>();
            if (statement.execute(sql)) {
                read(statement.getResultSet(), types, rows);
            }
            save(Map.of(
                    "sql",
                    sql,
                    "columns",
                    types,
                    "rows",
                    rows.stream()
                            .map(row -> row.cells().values().stream()
                                    .map(cell -> Objects.toString(cell, null))
                                    .toList())
                            .toList()));
            return rows;
        } catch (SQLException e) {
            save(Map.of("sql", sql, "error", e.getErrorCode(), "message", String.valueOf(e.getMessage())));
            throw e;
        }
    }

    private static void read(ResultSet result, Map<String, String> types, List<Row> rows) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            types.put(columns.getColumnLabel(i), columns.getColumnTypeName(i));
        }
        while (result.next()) {
            Map<String, Object> cells = new LinkedHashMap<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                cells.put(
                        columns.getColumnLabel(i).toLowerCase(Locale.ROOT),
                        result.getObject(i) instanceof Timestamp time ? time.toInstant() : result.getString(i));
            }
            rows.add(new Row(cells));
        }
    }

    private void save(Map<String, ?> reply) {
        try {
            replies.write(target.anonymous(JSON.writeValueAsString(new TreeMap<>(reply))) + "\n");
            replies.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
