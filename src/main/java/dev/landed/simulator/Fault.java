package dev.landed.simulator;

import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that goes wrong: {@code Fault.error(3001).on("IN SCHEMA").times(2)}. Unless narrowed, it meets every
 * statement until {@link Simulator#heal}.
 */
public final class Fault {
    sealed interface Effect {}

    record Refuse(SnowflakeError refusal) implements Effect {}

    record HttpStatus(int status) implements Effect {}

    record Stall(Duration length) implements Effect {}

    final Effect effect;
    final long times;
    /** What a statement must contain, in upper case; null for a fault of logins. */
    private final @Nullable String text;

    private Fault(Effect effect, @Nullable String text, long times) {
        this.effect = effect;
        this.text = text;
        this.times = times;
    }

    /** The error with that vendor code, in Snowflake's words if the code is a common one. */
    public static Fault error(int code) {
        return of(new Refuse(SnowflakeError.of(code)));
    }

    public static Fault error(int code, String message) {
        return of(new Refuse(new SnowflakeError(code, SnowflakeError.of(code).sqlState, message)));
    }

    public static Fault httpStatus(int status) {
        return of(new HttpStatus(status));
    }

    /** The request is accepted, and not answered before {@link Simulator#heal}. */
    public static Fault hang() {
        return delay(Duration.ofDays(1));
    }

    /** The request waits this long, by the real clock, before it is served. */
    public static Fault delay(Duration length) {
        return of(new Stall(length));
    }

    /** Only statements that contain this text, in any case. */
    public Fault on(String text) {
        return new Fault(effect, text.toUpperCase(Locale.ROOT), times);
    }

    /** Logins, in place of statements. */
    public Fault onLogin() {
        return new Fault(effect, null, times);
    }

    public Fault times(long times) {
        return new Fault(effect, text, times);
    }

    /** Whether this meets the statement or, given null, a login. */
    boolean meets(@Nullable String sql) {
        if (sql == null || text == null) {
            return sql == null && text == null;
        }
        return sql.toUpperCase(Locale.ROOT).contains(text);
    }

    private static Fault of(Effect effect) {
        return new Fault(effect, "", Long.MAX_VALUE);
    }
}
