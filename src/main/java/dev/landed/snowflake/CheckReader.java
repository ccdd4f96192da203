package dev.landed.snowflake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.landed.base.time.Durations;
import java.time.InstantSource;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs checks under the reader's login. Each statement has a session to itself, so that one which hangs can be ended
 * with its session without ending any other. A session opens when no idle one is left.
 */
final class CheckReader implements AutoCloseable {
    private static final int LONGEST_TAG = 1_000;

    private final @Nullable ReaderSettings settings;
    private final InstantSource clock;
    private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
    private final Set<Session> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong statements = new AtomicLong();
    private volatile boolean closed;

    CheckReader(@Nullable ReaderSettings settings, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
    }

    <T> List<T> query(String sql, String subject, CompletionStage<?> unwanted, Row.Reader<T> reader)
            throws ReadFailure {
        SnowflakeSettings login = requireNonNull(settings, "A configuration with checks has a reader")
                .login();
        Session session = requireNonNullElseGet(idle.poll(), () -> new Session(login, clock));
        open.add(session);
        // Only the thread that takes the session out of this reference may end or reuse it.
        AtomicBoolean held = new AtomicBoolean(true);
        unwanted.thenRun(() -> {
            if (held.getAndSet(false)) {
                Session.daemon(() -> end(session)).start();
            }
        });
        boolean busy = false;
        try {
            if (closed) {
                throw Failures.stopping();
            }
            statements.incrementAndGet();
            return session.query("check", sql, parameters(login, subject), reader);
        } catch (ReadFailure failure) {
            busy = failure.kind() == ReadFailure.Kind.TIMEOUT;
            throw withoutValues(failure, login);
        } finally {
            if (held.getAndSet(false)) {
                if (busy || closed) {
                    end(session);
                } else {
                    idle.push(session);
                }
            }
        }
    }

    long statements() {
        return statements.get();
    }

    @Override
    public void close() {
        closed = true;
        open.stream()
                .map(session -> CompletableFuture.runAsync(() -> end(session)))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private void end(Session session) {
        open.remove(session);
        session.close();
    }

    /** An account may allow any number of statements in one request, so each request says that it has one. */
    static Map<String, Object> parameters(SnowflakeSettings login, String subject) {
        String tag = "landed check " + subject;
        return Map.of(
                "MULTI_STATEMENT_COUNT", 1,
                "QUERY_TAG", tag.substring(0, Math.min(tag.length(), LONGEST_TAG)),
                // Zero would mean no limit.
                "STATEMENT_TIMEOUT_IN_SECONDS", Math.max(1, login.timeout().toSeconds()));
    }

    /** Snowflake's text can quote a row, as in "Numeric value 'x' is not recognized", so only its code is kept. */
    private static ReadFailure withoutValues(ReadFailure failure, SnowflakeSettings login) {
        String message = switch (failure.kind()) {
            case LOGIN -> "The login of snowflake.reader does not work. " + failure.getMessage();
            case NETWORK, WAREHOUSE, REPLY -> failure.getMessage();
            case TIMEOUT ->
                "It was cancelled, or did not end within " + Durations.format(login.timeout())
                        + ". Narrow it with where, use a larger warehouse, or raise snowflake.reader.timeout and restart.";
            case STATEMENT ->
                String.format(
                        Locale.ROOT,
                        "Snowflake rejected it with error %06d. %s",
                        failure.code(),
                        meaning(failure.code()));
        };
        return new ReadFailure(failure.kind(), failure.code(), message);
    }

    private static String meaning(int code) {
        if (ErrorCodes.NOT_VISIBLE.contains(code) || code == ErrorCodes.INSUFFICIENT_PRIVILEGES) {
            return "The reader's role lacks SELECT on a table, or the table does not exist. A rebuild drops that grant, unless there is a future grant.";
        }
        return switch (code) {
            case ErrorCodes.NO_TIME_TRAVEL ->
                "Time Travel does not reach as_of. The table was just replaced, or keeps no history, so that the check needs snapshot: false.";
            case ErrorCodes.UNKNOWN_COLUMN -> "A column does not exist.";
            default ->
                ErrorText.meaning(code)
                        + ". The full text is left out, because it may quote a row. Run the check's SQL to see it.";
        };
    }
}
