package dev.landed.demo;

import dev.landed.simulator.Fault;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;

/** The demo's Snowflake account. */
final class Shop implements AutoCloseable {
    private final Simulator snowflake = Simulator.start();
    private final SimulatedTable features = snowflake.create("ecommerce.features.customer_daily");

    final LoginKey key = LoginKey.generate();
    final SimulatedTable lifetimeValue = snowflake.create("ecommerce.analytics.customer_lifetime_value");
    final SimulatedTable rollup =
            snowflake.create("ecommerce.analytics.daily_revenue_rollup").alter("target_lag", "1 hour");

    Shop() {
        snowflake.authorize("LANDED", key.publicKey());
        features.refresh();
        snowflake.create("ecommerce.features.sessions");
        snowflake.create("ecommerce.payments.card_activity").refresh();
        snowflake.inject(
                Fault.error(3001, "SQL access control error: Insufficient privileges to operate on schema 'PAYMENTS'.")
                        .on("PAYMENTS"));
    }

    String url() {
        return snowflake.url();
    }

    void refreshOthers() {
        features.refresh();
    }

    /** Returns once the daemon has read the dashboard's tables as they are now, and has decided on them. */
    void awaitReads() throws InterruptedException {
        // It starts the second read only when it is done with the first.
        snowflake.journal().clear();
        Await.await(
                "Landed to read Snowflake",
                () -> snowflake.journal().statements().stream()
                        .filter(statement -> statement.sql().contains("ANALYTICS"))
                        .skip(1)
                        .findAny());
    }

    @Override
    public void close() {
        snowflake.close();
    }
}
