package dev.landed.testing;

import dev.landed.simulator.Journal;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** A simulator that checks logins, with the configuration that reaches it. */
public final class SimulatedAccount implements AutoCloseable {
    private static final LoginKey KEY = LoginKey.generate();

    private final Simulator simulator = Simulator.start();

    public Simulator simulator() {
        return simulator;
    }

    public LoginKey key() {
        return KEY;
    }

    /** The {@code snowflake} and {@code poll} sections, for five reads a second. */
    public String yaml() {
        return yaml("LANDED");
    }

    /** The user tells one daemon's statements from another's. */
    public String yaml(String user) {
        return yaml(user, privateKey());
    }

    /** With a reader too, for triggers that have checks. */
    public String yamlWithReader(String user) {
        return yaml(user, privateKey() + ", reader: {warehouse: CHECKS}");
    }

    public String yaml(String user, String credentials) {
        simulator.authorize(user, KEY.publicKey());
        return """
                snowflake: {account: acme-test, user: %s, url: '%s', %s}
                poll: {interval: 200ms, mode: fixed}
                """.formatted(user, simulator.url(), credentials);
    }

    /** Creates that many dynamic tables in a schema, each refreshed once. */
    public List<SimulatedTable> filledTables(String schema, int count) {
        List<SimulatedTable> tables = IntStream.range(0, count)
                .mapToObj(i -> simulator.create(schema + ".t" + i))
                .toList();
        refresh(tables);
        return tables;
    }

    /** No read sees some of the refreshes without the others. */
    public void refresh(List<SimulatedTable> tables) {
        simulator.atomically(() -> tables.forEach(SimulatedTable::refresh));
    }

    public List<Journal.Statement> statementsSince(Instant time) {
        return simulator.journal().statements().stream()
                .filter(statement -> statement.at().isAfter(time))
                .toList();
    }

    /** Waits until a daemon that watches one scope has read the present state and acted on it. */
    public void awaitReadBy(DaemonProcess daemon) {
        Instant now = Instant.now();
        daemon.await("three more reads").until(() -> statementsSince(now).size() >= 3);
    }

    private static String privateKey() {
        return "private-key: \"" + KEY.privatePem().replace("\n", "\\n") + "\"";
    }

    @Override
    public void close() {
        simulator.close();
    }
}
