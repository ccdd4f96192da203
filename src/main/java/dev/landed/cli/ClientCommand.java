package dev.landed.cli;

import dev.landed.base.Refusal;
import dev.landed.base.time.Durations;
import dev.landed.web.ParameterConverters;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that gets an answer from the running daemon and prints it, for people or as JSON. */
abstract class ClientCommand<T> implements Callable<Integer> {
    @Mixin
    private DaemonOption daemon = new DaemonOption();

    @Option(names = "--json", description = "Print the answer as JSON.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    abstract T ask(DaemonClient daemon) throws InterruptedException;

    abstract void show(T answer, Screen screen);

    boolean succeeded(T answer) {
        return true;
    }

    /** Asks once and prints the answer. Returns the exit code. */
    int run(DaemonClient client, Screen screen, boolean asJson) throws InterruptedException {
        T answer = ask(client);
        if (asJson) {
            screen.json(answer);
        } else {
            show(answer, screen);
        }
        return succeeded(answer) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    final Screen errors() {
        return new Screen(spec.commandLine().getErr());
    }

    @Override
    public final Integer call() throws InterruptedException {
        try {
            return run(
                    daemon.connect(Environment.given()),
                    new Screen(spec.commandLine().getOut()),
                    json);
        } catch (ClientFailure e) {
            String.valueOf(e.getMessage()).lines().forEach(errors()::line);
            return e.exitCode();
        } catch (Refusal e) {
            errors().line(String.valueOf(e.getMessage()));
            return ExitCode.USAGE;
        }
    }

    static void requirePositive(int limit) {
        if (limit < 1) {
            throw ClientFailure.usage("--limit must be 1 or more.");
        }
    }

    /** A time with its offset, {@code now}, or how long ago, as in {@code 2h}. */
    static Instant time(String option, String text) {
        try {
            // Snowflake counts in milliseconds. Rounding down could accept data from just before.
            return Instant.now()
                    .truncatedTo(ChronoUnit.MILLIS)
                    .plusMillis(1)
                    .minus(text.equals("now") ? Duration.ZERO : Durations.parse(text));
        } catch (IllegalArgumentException notADuration) {
            return ParameterConverters.time(option, text);
        }
    }
}
