package dev.landed.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.simulator.Journal;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.EventSchema;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A world with a table of orders, whose rows are good at first. */
abstract class WithOrders extends InAWorld {
    static final Rows GOOD = Rows.of("id", "status").with(1, "new").with(2, "paid");
    static final Rows NULL_ID = GOOD.with(null, "new");
    static final String NOT_NULL = "checks: [not-null: id]";
    static final String CHECKS = "AS failures_0";

    SimulatedTable orders;

    @BeforeEach
    void createOrders() {
        orders = snowflake.create("db.s.orders");
        orders.refresh(GOOD);
    }

    @AfterEach
    void everyEventFitsTheSchema() {
        world.landed().forEach(EventSchema::assertValid);
    }

    World job(String keys) {
        return world.configure("triggers: {job: {tables: [db.s.orders], " + keys + "}}");
    }

    /** Refreshes the orders a moment later, and lets the daemon read that. Returns the data timestamp. */
    Instant land(Rows rows) {
        world.clock.advance(Duration.ofSeconds(1));
        Instant dataTimestamp = orders.refresh(rows);
        world.read();
        return dataTimestamp;
    }

    JsonNode lastData() {
        return world.landed().get(world.landed().size() - 1).get("data");
    }

    List<Journal.Statement> checkStatements() {
        return snowflake.journal().statements().stream()
                .filter(statement -> statement.sql().contains(CHECKS))
                .toList();
    }

    /** The first column of a query, as a job or a person would read it. */
    List<String> query(String sql) throws SQLException {
        Properties login = new Properties();
        login.putAll(Map.of("account", "acme", "user", "job", "password", "any", "warehouse", "XS"));
        try (Connection connection = DriverManager.getConnection(snowflake.url(), login);
                ResultSet rows = connection.createStatement().executeQuery(sql)) {
            List<String> column = new ArrayList<>();
            while (rows.next()) {
                column.add(rows.getString(1));
            }
            return column;
        }
    }
}
