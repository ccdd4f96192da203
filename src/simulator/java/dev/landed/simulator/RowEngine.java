package dev.landed.simulator;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An H2 database in memory that lives for one statement. The statement runs as a user who can reach nothing but its tables. */
final class RowEngine implements AutoCloseable {
    private static final String DRIVER = "org.h2.Driver";
    private static final int MOST_ROWS = 1_000_000;
    private static final int QUERY_TIMEOUT_SECONDS = 30;
    private static final String SET_UP = """
            SET DEFAULT_NULL_ORDERING HIGH;
            CREATE USER READER PASSWORD '';
            CREATE DOMAIN STRING AS VARCHAR;
            CREATE DOMAIN GEOGRAPHY AS GEOMETRY;
            CREATE DOMAIN TIMESTAMP_NTZ AS TIMESTAMP(9);
            CREATE DOMAIN TIMESTAMP_TZ AS TIMESTAMP(9) WITH TIME ZONE;
            CREATE DOMAIN TIMESTAMP_LTZ AS TIMESTAMP(9) WITH TIME ZONE""";

    /** Snowflake takes these words as names. */
    private static final String SESSION =
            "SET TIME ZONE 'UTC'; SET NON_KEYWORDS DAY, HOUR, KEY, MINUTE, MONTH, SECOND, USER, VALUE, YEAR";

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");

    private final String url;
    private final Connection owner;

    private RowEngine(String url) throws SQLException {
        this.url = url;
        owner = connect("OWNER");
    }

    static RowEngine open() {
        try {
            var engine = new RowEngine("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_ON_EXIT=FALSE");
            execute(engine.owner, SET_UP);
            return engine;
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    /** Creates a table that holds the rows, in a new schema. Both names are quoted already. */
    void load(String schema, String table, Rows rows) {
        String name = schema + "." + table;
        String columns = IntStream.range(0, rows.columns.size())
                .mapToObj(i -> quoted(rows.columns.get(i)) + " " + typeOf(rows, i))
                .collect(joining(", "));
        String marks = String.join(", ", Collections.nCopies(rows.columns.size(), "?"));
        try {
            execute(
                    owner,
                    "CREATE SCHEMA %s; CREATE TABLE %s (%s); GRANT SELECT, INSERT, UPDATE, DELETE ON %2$s TO READER"
                            .formatted(schema, name, columns));
            try (PreparedStatement insert = owner.prepareStatement("INSERT INTO " + name + " VALUES (" + marks + ")")) {
                for (@Nullable Object[] row : rows.values) {
                    for (int i = 0; i < row.length; i++) {
                        insert.setObject(i + 1, row[i]);
                    }
                    insert.executeUpdate();
                }
            }
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    /** Compiles the query, and returns its columns. */
    List<Column> describe(String sql) {
        try (Connection reader = reader();
                PreparedStatement query = reader.prepareStatement(sql)) {
            return columns(query.getMetaData());
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    Result select(String sql) {
        try (Connection reader = reader();
                PreparedStatement query = reader.prepareStatement(sql)) {
            query.setQueryTimeout(QUERY_TIMEOUT_SECONDS);
            query.setMaxRows(MOST_ROWS + 1);
            ResultSet result = query.executeQuery();
            List<Column> columns = columns(result.getMetaData());
            List<@Nullable Object[]> rows = new ArrayList<>();
            while (result.next()) {
                @Nullable Object[] row = new Object[columns.size()];
                for (int i = 0; i < row.length; i++) {
                    row[i] = cell(result, i + 1, columns.get(i).type());
                }
                rows.add(row);
            }
            if (rows.size() > MOST_ROWS) {
                throw SnowflakeError.unsupported("more than a million rows from the simulator");
            }
            return new Result(columns, rows);
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    void change(String sql) {
        try (Connection reader = reader()) {
            reader.prepareStatement(sql).executeUpdate();
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    @Override
    public void close() {
        try {
            owner.close();
        } catch (SQLException e) {
            throw reworded(e);
        }
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private Connection reader() throws SQLException {
        Connection reader = connect("READER");
        execute(reader, SESSION);
        return reader;
    }

    private Connection connect(String user) throws SQLException {
        var login = new Properties();
        login.putAll(Map.of("user", user, "password", ""));
        return driver().connect(url, login);
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String typeOf(Rows rows, int column) {
        return rows.type(column) == ColumnType.NUMBER
                ? "NUMERIC(38, " + rows.scale(column) + ")"
                : rows.type(column).name();
    }

    private static List<Column> columns(@Nullable ResultSetMetaData result) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            SqlType type = switch (result.getColumnType(i)) {
                case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> SqlType.FIXED;
                case Types.NUMERIC, Types.DECIMAL ->
                    result.getScale(i) == 0 && !result.getColumnTypeName(i).equals("DECFLOAT")
                            ? SqlType.FIXED
                            : SqlType.REAL;
                case Types.REAL, Types.FLOAT, Types.DOUBLE -> SqlType.REAL;
                case Types.BOOLEAN -> SqlType.BOOLEAN;
                case Types.DATE -> SqlType.DATE;
                case Types.TIMESTAMP -> SqlType.TIMESTAMP_NTZ;
                case Types.TIMESTAMP_WITH_TIMEZONE -> SqlType.TIMESTAMP_LTZ;
                case Types.OTHER -> SqlType.OBJECT;
                default -> SqlType.TEXT;
            };
            columns.add(new Column(result.getColumnLabel(i), type));
        }
        return columns;
    }

    private static @Nullable Object cell(ResultSet result, int column, SqlType type) throws SQLException {
        return switch (type) {
            case FIXED, REAL -> result.getBigDecimal(column);
            case BOOLEAN -> result.getObject(column, Boolean.class);
            case DATE -> result.getObject(column, LocalDate.class);
            case TIMESTAMP_NTZ -> result.getObject(column, LocalDateTime.class);
            case TIMESTAMP_LTZ -> result.getObject(column, Instant.class);
            default -> result.getString(column);
        };
    }

    /** H2's error as Snowflake's. Like Snowflake's, its text may quote a value. */
    private static SnowflakeError reworded(SQLException error) {
        String text = String.valueOf(error.getMessage()).split("; SQL statement:", 2)[0];
        Matcher quote = QUOTED.matcher(text);
        String quotedText = quote.find() ? quote.group(1) : "";
        return switch (error.getErrorCode()) {
            case 42122 -> SnowflakeError.compilation(904, "42000", "invalid identifier '" + quotedText + "'");
            case 42102, 42103, 42104, 90079 -> SnowflakeError.missing("Object", quotedText);
            case 90022 -> SnowflakeError.compilation(2140, "42601", "Unknown function " + quotedText);
            case 22012 -> new SnowflakeError(100051, "22012", "Division by zero");
            case 22018 -> new SnowflakeError(100038, "22018", "Numeric value '" + quotedText + "' is not recognized");
            case 22007 -> new SnowflakeError(100035, "22007", text);
            case 57014 -> SnowflakeError.timeout(QUERY_TIMEOUT_SECONDS);
            case 90040, 90096 -> SnowflakeError.of(3001);
            default -> SnowflakeError.compilation(1003, "42000", text);
        };
    }

    /** H2 is a dependency of the tests alone, to keep it off the daemon's class path. bin/landed adds it to ours. */
    private static Driver driver() {
        try {
            return Class.forName(DRIVER)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw SnowflakeError.unsupported("rows without H2, which is in the demo folder of the archive");
        }
    }
}
