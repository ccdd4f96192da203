package dev.landed.simulator;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty account on a clock that it moves, and a connection with a warehouse. */
abstract class OnAnAccount {
    static final Instant START = Instant.parse("2026-05-07T10:00:00Z");
    static final String SHOW = "SHOW DYNAMIC TABLES IN ACCOUNT";

    private final AtomicReference<Instant> now = new AtomicReference<>(START);
    final Simulator snowflake = Simulator.start(now::get);
    Client client;

    @BeforeEach
    void connect() throws SQLException {
        client = Client.connect(snowflake, "warehouse", "monitor_wh");
    }

    @AfterEach
    void stop() throws SQLException {
        try (snowflake) {
            client.close();
        }
    }

    void pass(Duration time) {
        now.set(now.get().plus(time));
    }

    static String history(String arguments) {
        return "SELECT * FROM TABLE(db.information_schema.dynamic_table_refresh_history(" + arguments + "))";
    }
}
