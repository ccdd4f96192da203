package dev.landed.demo;

import dev.landed.simulator.LoginKey;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** The demo's Snowflake account. */
final class Shop implements AutoCloseable {
    static final String ERROR = "Numeric value 'n/a' is not recognized";

    private final Simulator snowflake = Simulator.start();
    private final String jobsToken = UUID.randomUUID().toString();

    final LoginKey key = LoginKey.generate();
    final SimulatedTable customers = create("shop.features.customers");
    final SimulatedTable orders = create("shop.features.orders");
    final SimulatedTable sales = create("shop.marts.sales");
    final SimulatedTable stock = snowflake.create("shop.marts.stock");
    final SimulatedTable payments = create("shop.raw.payments");
    final Instant brokenSince;

    Shop() {
        snowflake.authorize("LANDED", key.publicKey());
        snowflake.authorizeToken("JOBS", jobsToken);
        stock.refresh();
        SimulatedTable paid = create("shop.core.sales").reads(payments.name());
        SimulatedTable revenue = create("shop.marts.revenue").reads(paid.name());
        revenue.refresh();
        payments.breakWith(100038, ERROR);
        brokenSince = revenue.refresh();
    }

    String url() {
        return snowflake.url();
    }

    /** Commits a thousand customers, of whom this many have no id, and returns the data timestamp. */
    Instant refreshCustomers(int withoutId) {
        return customers.refresh(Rows.from("SELECT CASE WHEN X > " + withoutId
                + " THEN X END AS customer_id, MOD(X * 37, 120) AS spend FROM SYSTEM_RANGE(1, 1000)"));
    }

    /** Commits this many sales of a day, and returns the data timestamp. */
    Instant refreshSales(LocalDate day, int count) {
        return sales.refresh(
                Rows.from("SELECT X AS id, DATE '" + day + "' AS sold_on FROM SYSTEM_RANGE(1, " + count + ")"));
    }

    /** The one value of a query, which goes through Snowflake's own driver. */
    String queryOneValue(String sql) throws SQLException {
        var login = new Properties();
        login.putAll(Map.of(
                "account", "demo",
                "user", "JOBS",
                "authenticator", "PROGRAMMATIC_ACCESS_TOKEN",
                "token", jobsToken,
                "warehouse", "JOBS_XS",
                "disablePlatformDetection", "true",
                "CLIENT_TELEMETRY_ENABLED", "false"));
        try (var session = DriverManager.getConnection(url(), login);
                var statement = session.createStatement();
                var result = statement.executeQuery(sql)) {
            result.next();
            return result.getString(1);
        }
    }

    /** Returns once the daemon has read the tables as they are now, and has decided on them. */
    void awaitReads() throws InterruptedException {
        // It starts the second read only when it is done with the first.
        snowflake.journal().clear();
        Await.await(
                "Landed to read Snowflake",
                () -> snowflake.journal().statements().stream()
                        .filter(statement -> statement.sql().startsWith("SHOW DYNAMIC TABLES"))
                        .skip(1)
                        .findAny());
    }

    @Override
    public void close() {
        snowflake.close();
    }

    /** With this lag it does not turn stale while a visitor looks around. */
    private SimulatedTable create(String name) {
        return snowflake.create(name).alter("target_lag", "1 hour");
    }
}
