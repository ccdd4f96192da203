package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Printable;
import dev.landed.base.time.Durations;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.replay.History;
import dev.landed.replay.HistoryFetch;
import dev.landed.replay.HistoryFile;
import dev.landed.replay.Replay;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ReadFailure;
import dev.landed.web.ParameterConverters;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Show what the triggers would have done, from Snowflake's refresh history. It changes nothing.")
final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "How far back to begin (2d), or a time with its offset. Default: 7d, or all of --history.")
    private @Nullable String since;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Also save the history that was read. A name that ends in .gz compresses it.")
    private @Nullable Path save;

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description = "Replay a saved history. It needs no login and no secrets.")
    private @Nullable Path saved;

    @Option(names = "--summary", description = "Print each trigger's totals, and not its events.")
    private boolean summary;

    @Option(names = "--cost", description = "Say what reading the history would cost, and stop. It wakes no warehouse.")
    private boolean costOnly;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws InvalidConfig, IOException {
        if (saved != null && (save != null || costOnly)) {
            throw usage("--history cannot be used with --save or --cost, since it reads nothing from Snowflake.");
        }
        Config rules = ConfigFile.rules(config.file(), Environment.given(), saved != null);
        if (saved != null) {
            History history = HistoryFile.read(saved);
            print(rules, since == null ? history : history.since(start(since, history.until())));
            return ExitCode.OK;
        }
        Screen notices = new Screen(spec.commandLine().getErr());
        String warehouse = rules.snowflake().warehouse();
        if (warehouse == null) {
            notices.line(
                    "Reading refresh history needs a warehouse. Name one in snowflake.warehouse, or give --history.");
            return ExitCode.USAGE;
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Instant start = start(requireNonNullElse(since, "7d"), now);
        History history;
        try (JdbcAccount account = new JdbcAccount(rules.snowflake())) {
            HistoryFetch fetch = new HistoryFetch(rules, account, start, now, InstantSource.system());
            if (costOnly) {
                new Screen(spec.commandLine().getOut()).line(fetch.cost(warehouse));
                return ExitCode.OK;
            }
            notices.line(fetch.cost(warehouse));
            history = save == null ? fetch.read(notices::line) : readAndSave(fetch, save, notices);
        } catch (ReadFailure e) {
            notices.line("Refresh history could not be read. " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
        print(rules, history);
        return ExitCode.OK;
    }

    /** Opens the file first, so that a bad path costs no read. It replaces an older file only once it is complete. */
    private static History readAndSave(HistoryFetch fetch, Path file, Screen notices) throws ReadFailure, IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("The history cannot be saved as " + file + ", which is not a plain file.");
        }
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try {
            History history;
            try (OutputStream out = Files.newOutputStream(draft)) {
                history = fetch.read(notices::line);
                HistoryFile.write(history, file, out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return history;
        } catch (IOException e) {
            throw new IOException(
                    "The history cannot be saved as " + file + ". Check that its folder exists, and can be written: "
                            + e,
                    e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void print(Config rules, History history) {
        // Not a Screen, which flushes each of what may be millions of lines.
        PrintWriter out = new PrintWriter(new BufferedWriter(spec.commandLine().getOut()));
        new Replay(rules, history, summary, line -> out.println(Printable.of(line))).print();
        out.flush();
    }

    /** A duration counts back from the end of the history, so a saved one gives the same answer on any day. */
    private Instant start(String text, Instant end) {
        Instant start;
        try {
            start = end.minus(Durations.parse(text));
        } catch (IllegalArgumentException notADuration) {
            start = time(text);
        }
        if (!start.isBefore(end)) {
            throw usage("--since must be before the end of the history, " + Phrases.time(end) + ".");
        }
        if (saved == null && start.isBefore(end.minus(HistoryFetch.KEPT))) {
            throw usage("--since can go back 7d at most, since Snowflake keeps no older refresh history.");
        }
        return start;
    }

    private Instant time(String text) {
        try {
            return ParameterConverters.time("--since", text);
        } catch (Refusal e) {
            throw usage("--since must be a duration, as in 2d, or a time with its offset, as in 2026-05-07T10:00:00Z.");
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
