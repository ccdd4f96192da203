package dev.landed.snowflake;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One shared connection, on which every statement ends by our deadline.
 *
 * <p>Callers are already on a thread that may block, yet each statement is handed to another. The driver ignores an
 * interrupt while it waits for a reply, and its timeouts apply to each HTTP request, so the caller could not otherwise
 * return at the deadline. A late statement is abandoned with its thread. Each caller has a <em>lane</em> that holds one
 * statement, abandoned or not: that bounds the threads.
 */
final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final Duration LOGOUT_WAIT = Duration.ofSeconds(1);

    /**
     * A session can break in ways that have no known error code: one that could not use its warehouse at the login
     * never gets it. So after an error, a session of this age is replaced.
     */
    private static final Duration SUSPECT_AFTER = Duration.ofMinutes(5);

    private final InstantSource clock;
    private final Duration timeout;
    private final ErrorText errorText;
    private final Failures failures;
    private final Login login;
    private final ExecutorService threads = Executors.newCachedThreadPool(Session::daemon);
    private final Map<String, CompletableFuture<?>> lanes = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Connection> current = new AtomicReference<>();
    private final AtomicLong statements = new AtomicLong();
    private volatile Instant suspectFrom = Instant.MAX;
    private volatile boolean closed;

    private record Request(String text, Map<String, Object> parameters) {}

    Session(SnowflakeSettings settings, InstantSource clock) {
        this.clock = clock;
        timeout = settings.timeout();
        errorText = settings.errorText();
        failures = new Failures(settings);
        login = new Login(settings, failures, clock);
    }

    /** What runs on a thread of the session. It is given the future of its own answer, to see if anyone still waits. */
    private interface Work<T> {
        T run(Future<?> answer) throws SQLException, ReadFailure;
    }

    /** Runs a statement, logging in first if need be, and returns one value per row. */
    <T> List<T> query(String lane, String sql, Row.Reader<T> reader) throws ReadFailure {
        return query(lane, sql, Map.of(), reader);
    }

    /** The same, with session parameters that hold for this statement alone. */
    <T> List<T> query(String lane, String sql, Map<String, Object> parameters, Row.Reader<T> reader)
            throws ReadFailure {
        return call(lane, answer -> runInALiveSession(new Request(sql, parameters), reader, answer));
    }

    /** The same, for a statement on users' tables or views, whose error may quote a row. */
    <T> List<T> queryTables(String lane, String sql, Map<String, Object> parameters, Row.Reader<T> reader)
            throws ReadFailure {
        try {
            return query(lane, sql, parameters, reader);
        } catch (ReadFailure failure) {
            throw errorText.ofStatement(failure);
        }
    }

    ErrorText errorText() {
        return errorText;
    }

    void logIn() throws ReadFailure {
        call("login", this::connection);
    }

    private <T> T call(String lane, Work<T> work) throws ReadFailure {
        CompletableFuture<T> answer = new CompletableFuture<>();
        if (lanes.putIfAbsent(lane, answer) != null) {
            throw failures.timeout();
        }
        try {
            threads.execute(() -> answer(lane, work, answer));
            return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException e) {
            lanes.remove(lane);
            throw Failures.stopping();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.stopping();
        } catch (TimeoutException e) {
            throw failures.timeout();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ReadFailure failure
                    ? failure
                    : failures.ofStatement(requireNonNullElse(e.getCause(), e));
        } finally {
            answer.cancel(false);
        }
    }

    long statements() {
        return statements.get();
    }

    @Override
    public void close() {
        closed = true;
        lanes.values().forEach(answer -> answer.completeExceptionally(Failures.stopping()));
        Connection connection = current.getAndSet(null);
        threads.shutdown();
        if (connection != null) {
            try {
                logOut(connection).join(LOGOUT_WAIT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Frees the lane before it answers, since the caller may send its next statement at once. */
    private <T> void answer(String lane, Work<T> work, CompletableFuture<T> answer) {
        try {
            T result = work.run(answer);
            lanes.remove(lane);
            answer.complete(result);
        } catch (SQLException | ReadFailure | RuntimeException | Error e) {
            lanes.remove(lane);
            answer.completeExceptionally(e);
        }
    }

    private <T> List<T> runInALiveSession(Request sql, Row.Reader<T> reader, Future<?> answer)
            throws SQLException, ReadFailure {
        Connection connection = connection(answer);
        try {
            return run(connection, sql, reader);
        } catch (SQLException e) {
            // Another lane may have been first to give the session up, and have closed it under this statement.
            boolean ended = ErrorCodes.SESSION_ENDED.contains(e.getErrorCode()) || !connection.equals(current.get());
            boolean suspect = !ErrorCodes.NOT_VISIBLE.contains(e.getErrorCode())
                    && clock.instant().isAfter(suspectFrom);
            if ((ended || suspect) && current.compareAndSet(connection, null)) {
                logOut(connection);
            }
            if (!ended) {
                throw e;
            }
            return run(connection(answer), sql, reader);
        }
    }

    private <T> List<T> run(Connection connection, Request sql, Row.Reader<T> reader) throws SQLException, ReadFailure {
        statements.incrementAndGet();
        try (Statement statement = connection.createStatement()) {
            for (Map.Entry<String, Object> parameter : sql.parameters().entrySet()) {
                statement.unwrap(SnowflakeStatement.class).setParameter(parameter.getKey(), parameter.getValue());
            }
            try (ResultSet result = statement.executeQuery(sql.text())) {
                return Row.readAll(result, reader);
            }
        }
    }

    /** The connection, provided that someone still waits for the answer: a login can outlast the deadline. */
    private synchronized Connection connection(Future<?> answer) throws ReadFailure {
        Connection connection = current.get();
        if (connection == null && !answer.isDone()) {
            connection = login.open();
            suspectFrom = clock.instant().plus(SUSPECT_AFTER);
            current.set(connection);
            if (closed && current.compareAndSet(connection, null)) {
                logOut(connection);
            }
        }
        if (connection == null || answer.isDone()) {
            throw failures.timeout();
        }
        return connection;
    }

    private static Thread logOut(Connection connection) {
        Thread thread = daemon(() -> {
            try {
                connection.close();
            } catch (SQLException e) {
                LOG.debug("Snowflake answered the logout with error {}. The session will expire.", e.getErrorCode());
            }
        });
        thread.start();
        return thread;
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "landed-snowflake");
        thread.setDaemon(true);
        return thread;
    }
}
