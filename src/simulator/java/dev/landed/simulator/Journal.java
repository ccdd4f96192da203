package dev.landed.simulator;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** What clients have done. The lists keep the latest 10,000 entries; the counts cover everything. */
public final class Journal {
    private static final int CAPACITY = 10_000;

    /**
     * A statement. One that is stalled or slow is listed as it arrives, and again in that entry's place when it ends.
     *
     * @param errorCode 0 unless it was refused, failed or was cancelled
     * @param parameters those sent for this statement alone, such as {@code QUERY_TAG}
     */
    public record Statement(
            Instant at, String user, String sql, int errorCode, boolean usedWarehouse, Map<String, Object> parameters) {
        Statement with(int errorCode, boolean usedWarehouse) {
            return new Statement(at, user, sql, errorCode, usedWarehouse, parameters);
        }
    }

    /** A login. {@code errorCode} is 0 unless it was refused. */
    public record Login(
            Instant at,
            String user,
            String authenticator,
            int errorCode,
            Map<String, Object> sessionParameters,
            Map<String, Object> clientEnvironment) {}

    public record Usage(long logins, long statements, long warehouseStatements) {}

    private final Deque<Statement> statements = new ArrayDeque<>();
    private final Deque<Login> logins = new ArrayDeque<>();
    private long loginCount;
    private long statementCount;
    private long warehouseCount;

    Journal() {}

    public synchronized List<Statement> statements() {
        return List.copyOf(statements);
    }

    public synchronized List<Login> logins() {
        return List.copyOf(logins);
    }

    public synchronized Usage usage() {
        return new Usage(loginCount, statementCount, warehouseCount);
    }

    /** Empties the lists and zeroes the counts. */
    public synchronized void clear() {
        statements.clear();
        logins.clear();
        loginCount = 0;
        statementCount = 0;
        warehouseCount = 0;
    }

    synchronized void add(Statement statement) {
        statementCount++;
        warehouseCount += statement.usedWarehouse() ? 1 : 0;
        keep(statements, statement);
    }

    /** Puts a stalled statement's result in place of its arrival. */
    synchronized void settle(Statement arrival, Statement result) {
        if (statements.removeLastOccurrence(arrival)) {
            statementCount--;
            warehouseCount -= arrival.usedWarehouse() ? 1 : 0;
            add(result);
        }
    }

    synchronized void add(Login login) {
        loginCount++;
        keep(logins, login);
    }

    private static <T> void keep(Deque<T> latest, T entry) {
        if (latest.size() == CAPACITY) {
            latest.removeFirst();
        }
        latest.add(entry);
    }
}
