package dev.landed.simulator;

import java.time.Duration;
import java.util.Locale;

/**
 * Something that goes wrong: {@code Fault.error(3001).on("IN SCHEMA").times(2)}. Unless narrowed, it meets every
 * statement until {@link Simulator#heal}.
 */
public final class Fault {
    sealed interface Effect {}

    record Refuse(SnowflakeError refusal) implements Effect {}

    record HttpStatus(int status) implements Effect {}

    record Stall(Duration length) implements Effect {}

    record Slow(Duration length) implements Effect {}

    enum Target {
        STATEMENT,
        LOGIN,
        CHUNK
    }

    final Effect effect;
    final long times;
    private final Target target;
    /** What a statement must contain, in upper case. */
    private final String text;

    private Fault(Effect effect, Target target, String text, long times) {
        this.effect = effect;
        this.target = target;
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

    /**
     * The statement reads its data at once, and then runs this long by the account's clock, or until {@link
     * Simulator#heal}. Meanwhile the server says "still running", and a cancel or a statement timeout ends it.
     */
    public static Fault slow(Duration length) {
        return of(new Slow(length));
    }

    /** Only statements that contain this text, in any case. */
    public Fault on(String text) {
        return new Fault(effect, Target.STATEMENT, text.toUpperCase(Locale.ROOT), times);
    }

    /** Logins, in place of statements. */
    public Fault onLogin() {
        return aimedAt(Target.LOGIN);
    }

    /** Downloads of a result's chunks, in place of statements. */
    public Fault onChunks() {
        if (effect instanceof Refuse) {
            throw new IllegalArgumentException("cloud storage fails with an HTTP status, not with a code");
        }
        return aimedAt(Target.CHUNK);
    }

    public Fault times(long times) {
        return new Fault(effect, target, text, times);
    }

    boolean meets(Target request, String sql) {
        return request == target && sql.toUpperCase(Locale.ROOT).contains(text);
    }

    private Fault aimedAt(Target other) {
        if (effect instanceof Slow) {
            throw new IllegalArgumentException("only a statement can be slow. Use a hang");
        }
        return new Fault(effect, other, "", times);
    }

    private static Fault of(Effect effect) {
        return new Fault(effect, Target.STATEMENT, "", Long.MAX_VALUE);
    }
}
