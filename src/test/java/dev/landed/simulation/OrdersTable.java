package dev.landed.simulation;

import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;

/** Commits {@link Orders} to the simulator, now and then by a rebuild or in a new table. */
final class OrdersTable {
    static final List<String> TYPES = List.of("DATE", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ");
    private static final Duration TIME_TRAVEL = Duration.ofDays(1);

    private final SimulatedTable table;
    private final String url;
    private final Random random;
    private final String type;
    private final ZoneId zone;
    private Instant loadedAt = Instant.EPOCH;
    private Instant replacedAt = Instant.EPOCH;

    OrdersTable(Simulator snowflake, Random random, String type, ZoneId zone) {
        url = snowflake.url();
        this.random = random;
        this.type = type;
        this.zone = zone;
        table = snowflake.create("shop.gold.orders").alter("target_lag", "365 days");
    }

    void refresh(List<Orders.Order> orders, Instant now) {
        List<Orders.Order> stored = new ArrayList<>(orders);
        int roll = random.nextInt(40);
        if (roll < 3) {
            Collections.shuffle(stored, random);
            loadedAt = now;
        }
        if (roll == 0) {
            table.replace();
            replacedAt = now;
        }
        table.refresh(Rows.of("id", "ordered_at " + type, "amount", "loaded_at")
                .withAll(stored.stream()
                        .map(order -> new Object[] {order.id(), time(order.at()), order.amount(), loadedAt})
                        .toList()));
    }

    /** Whether a job can still read the table at a time. */
    boolean reaches(Instant asOf, Instant now) {
        return asOf.isAfter(replacedAt) && asOf.plus(TIME_TRAVEL).isAfter(now);
    }

    /** Sends a look for late rows once more, as a person could, and adds up the rows that it counts. */
    long countIn(String statement) {
        Properties login = new Properties();
        login.putAll(Map.of("account", "acme", "user", "person", "password", "any", "warehouse", "XS"));
        try (var connection = DriverManager.getConnection(url, login);
                var query = connection.createStatement();
                var counts = query.executeQuery(statement)) {
            long rows = 0;
            while (counts.next()) {
                rows += counts.getLong(2);
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private Object time(Instant at) {
        return switch (type) {
            case "DATE" -> LocalDate.ofInstant(at, zone);
            case "TIMESTAMP_NTZ" -> LocalDateTime.ofInstant(at, zone);
            case "TIMESTAMP_TZ" -> at.atOffset(ZoneOffset.ofHours(-5));
            default -> at;
        };
    }
}
