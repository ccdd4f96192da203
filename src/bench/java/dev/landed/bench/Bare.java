package dev.landed.bench;

import dev.landed.simulator.Simulator;
import dev.landed.testing.CommandResult;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import net.snowflake.client.api.driver.SnowflakeDriver;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * The baselines: what the libraries take for a job with none of Landed around them. Each runs in a JVM of its own with the
 * launcher's flags, once to warm up and then five times.
 */
public final class Bare {
    private static final int ROUNDS = 5;
    private static final int ROWS_PER_COMMIT = 1_000;
    private static final long FAR_POSITION = 100_000_000;
    private static final String ATTEMPT =
            "[{\"at\":1778144400000,\"succeeded\":true,\"detail\":\"partition 0, offset 1\"}]";

    /** Seconds: the median of the rounds' times, and the mean of their CPU, since only some rounds collect the whole heap. */
    record Cost(double elapsed, double cpu) {}

    private interface Round {
        void run(int number) throws Exception;
    }

    private Bare() {}

    /** Lists the schemas of {@link Rig#fill}, and gets the cells that Landed uses. */
    static Cost read(Simulator snowflake, int tables) {
        return inOwnJvm("read", snowflake.url(), Integer.toString(tables));
    }

    /** Writes an event, a delivery and a cursor for each subject of a stopped daemon's store, as copies of its rows. */
    static Cost inserts(String storeUrl) {
        return inOwnJvm("inserts", storeUrl);
    }

    /** Reads each subject's cursor and state, reads back what {@link #inserts} wrote, and marks it as delivered. */
    static Cost bookkeeping(String storeUrl) {
        return inOwnJvm("bookkeeping", storeUrl);
    }

    /** Sends each subject's last event in that store to a topic, and waits for the acknowledgements. */
    static Cost producer(String storeUrl, String servers, String topic) {
        return inOwnJvm("producer", storeUrl, servers, topic);
    }

    public static void main(String[] arguments) throws Exception {
        Round round = switch (arguments[0]) {
            case "read" -> reading(arguments[1], Integer.parseInt(arguments[2]));
            case "inserts" -> inserting(DriverManager.getConnection(arguments[1]));
            case "bookkeeping" -> keepingBooks(DriverManager.getConnection(arguments[1]));
            default -> producing(DriverManager.getConnection(arguments[1]), arguments[2], arguments[3]);
        };
        round.run(0);
        List<Duration> elapsed = new ArrayList<>();
        List<Duration> cpu = new ArrayList<>();
        for (int number = 1; number <= ROUNDS; number++) {
            Duration used = Usage.of(ProcessHandle.current().pid()).cpu();
            Instant began = Instant.now();
            round.run(number);
            elapsed.add(Duration.between(began, Instant.now()));
            cpu.add(Usage.of(ProcessHandle.current().pid()).cpu().minus(used));
        }
        System.out.println(new Samples(elapsed).percentile(50) + " " + new Samples(cpu).mean());
        System.exit(0);
    }

    private static Cost inOwnJvm(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xms32m",
                "-Xmx512m",
                "-XX:NewRatio=2",
                "-XX:SurvivorRatio=2",
                "-XX:TargetSurvivorRatio=90",
                "-XX:MinHeapFreeRatio=25",
                "-cp",
                System.getProperty("java.class.path"),
                Bare.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().put("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true");
        process.environment().put("SNOWFLAKE_DISABLE_MINICORE", "true");
        process.environment().put("SF_TELEMETRY_DISABLE_CONNECTION_SHAPE", "true");
        String[] figures = CommandResult.of(process).orThrow().stdout().strip().split(" ", -1);
        return new Cost(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
    }

    private static Round reading(String url, int tables) throws SQLException {
        Properties login = new Properties();
        login.putAll(Map.of(
                "account", "bench",
                "user", "bare",
                "authenticator", "PROGRAMMATIC_ACCESS_TOKEN",
                "token", "any",
                "CLIENT_TELEMETRY_ENABLED", "false",
                "JDBC_QUERY_RESULT_FORMAT", "JSON"));
        Connection snowflake = new SnowflakeDriver().connect(url, login);
        return number -> {
            int listed = 0;
            for (int schema = 0; schema * Rig.TABLES_PER_SCHEMA < tables; schema++) {
                listed += list(snowflake, schema);
            }
            if (listed != tables) {
                throw new IllegalStateException("SHOW listed " + listed + " of " + tables + " tables");
            }
        };
    }

    private static int list(Connection snowflake, int schema) throws SQLException {
        try (Statement show = snowflake.createStatement();
                ResultSet rows = show.executeQuery("SHOW DYNAMIC TABLES IN SCHEMA BENCH.S" + schema + " LIMIT 10000")) {
            int[] texts =
                    positions(rows, "database_name schema_name name rows bytes target_lag scheduling_state scheduler");
            int[] times = positions(rows, "created_on data_timestamp");
            int count = 0;
            for (; rows.next(); count++) {
                for (int column : texts) {
                    rows.getString(column);
                }
                for (int column : times) {
                    rows.getTimestamp(column);
                }
            }
            return count;
        }
    }

    private static int[] positions(ResultSet rows, String names) throws SQLException {
        String[] columns = names.split(" ", -1);
        int[] positions = new int[columns.length];
        for (int i = 0; i < columns.length; i++) {
            positions[i] = rows.findColumn(columns[i]);
        }
        return positions;
    }

    private static Round inserting(Connection store) throws SQLException {
        List<Object[]> events = lastOfEachSubject(
                store, "events", "position, id, type, subject, trigger_name, sequence, made_at, body");
        List<Object[]> deliveries = lastOfEachSubject(store, "deliveries", "position, subscriber, subject, queued_at");
        List<Object[]> cursors = rows(store, "SELECT sequence, marks, subject FROM cursors");
        store.setAutoCommit(false);
        PreparedStatement event = store.prepareStatement(
                "INSERT INTO events (position, id, type, subject, trigger_name, sequence, made_at, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        PreparedStatement delivery = store.prepareStatement(
                "INSERT INTO deliveries (position, subscriber, subject, queued_at, event, status, by_hand, due_at) VALUES (?, ?, ?, ?, 0, 'pending', false, 0)");
        PreparedStatement cursor =
                store.prepareStatement("UPDATE cursors SET sequence = ?, marks = ? WHERE subject = ?");
        return number -> {
            for (int i = 0; i < events.size(); i++) {
                add(event, events.get(i));
                add(delivery, deliveries.get(i));
                add(cursor, cursors.get(i));
                if ((i + 1) % ROWS_PER_COMMIT == 0 || i + 1 == events.size()) {
                    event.executeBatch();
                    delivery.executeBatch();
                    cursor.executeBatch();
                    store.commit();
                }
            }
        };
    }

    /** Each row begins with a number, which is raised to make it a new one. */
    private static void add(PreparedStatement batch, Object[] row) throws SQLException {
        row[0] = ((Number) row[0]).longValue() + FAR_POSITION;
        for (int i = 0; i < row.length; i++) {
            batch.setObject(i + 1, row[i]);
        }
        batch.addBatch();
    }

    private static Round keepingBooks(Connection store) throws SQLException {
        String inserted = " WHERE position > " + FAR_POSITION + " ORDER BY position";
        List<Object[]> events = rows(store, "SELECT position, subject FROM events" + inserted);
        List<Object[]> deliveries = rows(store, "SELECT position FROM deliveries" + inserted);
        int subjects = events.size() / (ROUNDS + 1);
        store.setAutoCommit(false);
        PreparedStatement delivered = store.prepareStatement(
                "UPDATE deliveries SET status = 'delivered', due_at = NULL, attempts = 1, recent_attempts = ? WHERE position = ?");
        return number -> {
            for (int from = number * subjects; from < (number + 1) * subjects; from += ROWS_PER_COMMIT) {
                List<Object[]> some = events.subList(from, from + ROWS_PER_COMMIT);
                List<Object[]> theirs = deliveries.subList(from, from + ROWS_PER_COMMIT);
                lookUp(store, "cursors WHERE subject", some, 1);
                lookUp(store, "subjects WHERE name", some, 1);
                lookUp(store, "events WHERE position", some, 0);
                lookUp(store, "deliveries WHERE position", theirs, 0);
                for (Object[] delivery : theirs) {
                    delivered.setString(1, ATTEMPT);
                    delivered.setObject(2, delivery[0]);
                    delivered.addBatch();
                }
                delivered.executeBatch();
                store.commit();
            }
        };
    }

    private static void lookUp(Connection store, String tableAndKey, List<Object[]> keys, int column)
            throws SQLException {
        String query = "SELECT * FROM " + tableAndKey + " IN (?" + ",?".repeat(keys.size() - 1) + ")";
        int found = rows(store, query, keys.stream().map(row -> row[column]).toArray())
                .size();
        if (found != keys.size()) {
            throw new IllegalStateException("The store has " + found + " of " + keys.size() + " " + tableAndKey);
        }
    }

    private static Round producing(Connection store, String servers, String topic) throws SQLException {
        List<Object[]> events = lastOfEachSubject(store, "events", "subject, body");
        var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", servers, "acks", "all", "linger.ms", "0"),
                new StringSerializer(),
                new StringSerializer());
        return number -> {
            for (var sent : events.stream()
                    .map(event -> producer.send(new ProducerRecord<>(topic, (String) event[0], (String) event[1])))
                    .toList()) {
                sent.get();
            }
        };
    }

    private static List<Object[]> lastOfEachSubject(Connection store, String table, String columns)
            throws SQLException {
        return rows(
                store,
                "SELECT %s FROM %2$s WHERE position IN (SELECT max(position) FROM %2$s GROUP BY subject) ORDER BY position"
                        .formatted(columns, table));
    }

    private static List<Object[]> rows(Connection store, String query, Object... values) throws SQLException {
        List<Object[]> rows = new ArrayList<>();
        try (PreparedStatement statement = store.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            ResultSet result = statement.executeQuery();
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                Object[] row = new Object[columns];
                for (int i = 0; i < row.length; i++) {
                    row[i] = result.getObject(i + 1);
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
