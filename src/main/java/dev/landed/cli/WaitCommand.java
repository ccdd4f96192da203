package dev.landed.cli;

import dev.landed.base.time.Durations;
import dev.landed.explain.Freshness;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "wait", description = "Wait until a watched table has data as of a given time.")
final class WaitCommand extends ClientCommand<Freshness> {
    private static final Duration BETWEEN_QUESTIONS = Duration.ofSeconds(1);
    /** Even {@code --timeout 0s} asks once. */
    private static final Duration EXTRA_TIME_TO_ANSWER = Duration.ofSeconds(5);

    @Parameters(paramLabel = "TABLE", description = "A dynamic table that a trigger watches.")
    private String table = "";

    @Option(
            names = "--as-of",
            required = true,
            paramLabel = "TIME",
            description = "A time with its offset (2026-05-07T10:00:00Z), now, or how long ago (15m).")
    private String asOf = "";

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "Give up after this long, with exit code 1. Default: never.")
    private @Nullable String timeout;

    @Override
    Freshness ask(DaemonClient daemon) throws InterruptedException {
        Instant time = time("--as-of", asOf);
        Instant deadline = deadline();
        // A wrong address fails here, at once. A daemon that has answered is waited for if it restarts.
        Freshness last = question(daemon, time, deadline);
        Screen progress = errors();
        if (!last.reached() && Instant.now().isBefore(deadline)) {
            progress.line("Waiting for data as of " + time + ". " + last.message());
        }
        boolean troubled = false;
        while (!last.reached() && Instant.now().isBefore(deadline)) {
            Thread.sleep(upTo(BETWEEN_QUESTIONS, deadline).toMillis());
            String trouble;
            try {
                last = question(daemon, time, deadline);
                trouble = last.knowledge().warning();
            } catch (ClientFailure e) {
                if (!e.temporary() || !Instant.now().isBefore(deadline)) {
                    throw e;
                }
                trouble = e.getMessage();
            }
            if (trouble != null && !troubled && !last.reached()) {
                progress.line("Still waiting. " + trouble);
            }
            troubled = trouble != null;
        }
        return last;
    }

    @Override
    void show(Freshness freshness, Screen screen) {
        if (freshness.reached()) {
            screen.line(freshness.table() + " has data as of " + freshness.dataTimestamp() + ".");
            return;
        }
        Screen errors = errors();
        errors.warn(freshness.knowledge());
        errors.line(
                "Gave up after " + timeout + " without data as of " + freshness.asOf() + ". " + freshness.message());
    }

    @Override
    boolean succeeded(Freshness freshness) {
        return freshness.reached();
    }

    private Freshness question(DaemonClient daemon, Instant time, Instant deadline) {
        return daemon.ask("freshness")
                .with("table", table)
                .with("as_of", time)
                .within(upTo(DaemonClient.QUESTION_TIMEOUT, deadline).plus(EXTRA_TIME_TO_ANSWER))
                .as(Freshness.class);
    }

    private Instant deadline() {
        try {
            return timeout == null ? Instant.MAX : Instant.now().plus(Durations.parse(timeout));
        } catch (IllegalArgumentException e) {
            throw ClientFailure.usage("--timeout " + e.getMessage() + ".");
        }
    }

    /** The length, or what is left until the deadline if that is less. */
    private static Duration upTo(Duration length, Instant deadline) {
        Instant now = Instant.now();
        if (deadline.isAfter(now.plus(length))) {
            return length;
        }
        return deadline.isAfter(now) ? Duration.between(now, deadline) : Duration.ZERO;
    }
}
