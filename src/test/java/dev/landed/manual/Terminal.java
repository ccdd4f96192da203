package dev.landed.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Child;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.PythonEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A reader's shell in an empty folder, with {@code landed} and the Python package on its path. It plays a page's steps,
 * and writes all that they printed to {@code target/manual}, from where it can be copied into the page.
 */
final class Terminal implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** These change nothing, so they are repeated until the daemon has caught up with the page. */
    private static final Pattern QUESTION =
            Pattern.compile("(\\S+=\\S+ )?(landed (why|status|runs|events|intervals)|cat)\\b.*");

    private static final Pattern EXIT_CODE = Pattern.compile("# exits with (\\d+)$");

    private final Path folder;
    private final Map<String, String> environment;
    private final Map<String, String> standIns;
    private final List<Child> background = new ArrayList<>();
    private String lastEventId = "";

    /** @param standIns texts of the page, such as an address, and what the test has in their place */
    Terminal(Path folder, Map<String, String> environment, Map<String, String> standIns) {
        this.folder = folder;
        this.environment = environment;
        this.standIns = standIns;
    }

    /** @param configure is given each version of {@code landed.yaml}, and must put it in place */
    void play(Page page, Consumer<String> configure) {
        StringBuilder transcript = new StringBuilder();
        try {
            for (Page.Step step : page.steps()) {
                if (step instanceof Page.RunCommand command) {
                    run(page, command, transcript);
                } else if (step instanceof Page.SaveFile file && file.name().equals("landed.yaml")) {
                    configure.accept(withStandIns(file.text()));
                } else if (step instanceof Page.SaveFile file) {
                    save(file.name(), withStandIns(file.text()));
                }
            }
        } finally {
            write(Path.of("target/manual", page.path().getFileName() + ".txt"), transcript.toString());
        }
        assertThat(transcript).as("the commands of %s", page).isNotEmpty();
    }

    void save(String name, String text) {
        write(folder.resolve(name), text);
    }

    @Override
    public void close() {
        background.forEach(Child::killWithDescendants);
    }

    private void run(Page page, Page.RunCommand command, StringBuilder transcript) {
        // An id in a command is the one that the reader has just been shown.
        String line = ShownOutput.EVENT_ID.matcher(withStandIns(command.line())).replaceAll(lastEventId);
        Supplier<CommandResult> attempt =
                line.endsWith(" &") ? inBackground(line) : () -> CommandResult.of(shell(line));
        boolean repeatable = line.endsWith(" &") || QUESTION.matcher(line).matches();
        int exitCode = EXIT_CODE
                .matcher(line)
                .results()
                .mapToInt(code -> Integer.parseInt(code.group(1)))
                .findAny()
                .orElse(0);
        Predicate<CommandResult> asShown =
                result -> result.exitCode() == exitCode && ShownOutput.matches(command.output(), printed(result));

        Instant deadline = Instant.now().plus(TIMEOUT);
        CommandResult result = attempt.get();
        while (repeatable && !asShown.test(result) && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            result = attempt.get();
        }

        String printed = printed(result);
        transcript.append("$ ").append(command.line()).append('\n').append(printed);
        ShownOutput.EVENT_ID.matcher(printed).results().findFirst().ifPresent(id -> lastEventId = id.group());
        String logs = asShown.test(result)
                ? ""
                : CommandResult.of(shell("tail -v *.log")).stdout();
        assertThat(asShown.test(result))
                .withFailMessage(
                        "%s shows:%n$ %s%n%s%nBut it exited with %d, and printed:%n%s%n%s",
                        page, command.line(), command.output(), result.exitCode(), printed, logs)
                .isTrue();
    }

    /** Starts it, and gives what it has printed so far. */
    private Supplier<CommandResult> inBackground(String line) {
        Child child = Child.start(shell("exec " + line.substring(0, line.length() - 1)));
        background.add(child);
        return () -> new CommandResult(child.isAlive() ? 0 : child.awaitExit(TIMEOUT), child.stdout(), child.stderr());
    }

    private ProcessBuilder shell(String line) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", "exec 2>&1\n" + line).directory(folder.toFile());
        shell.environment().keySet().removeIf(name -> name.matches("(?i)LANDED_.*|.*_proxy"));
        shell.environment().putAll(environment);
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        String path = DaemonProcess.HOME.resolve("bin") + ":"
                + PythonEnvironment.installed().resolve("bin") + ":" + System.getenv("PATH");
        shell.environment().put("PATH", path);
        return shell;
    }

    private String withStandIns(String text) {
        for (Map.Entry<String, String> standIn : standIns.entrySet()) {
            text = text.replace(standIn.getKey(), standIn.getValue());
        }
        return text;
    }

    /** With the page's addresses in place of the test's. */
    private String printed(CommandResult result) {
        String text = result.output();
        for (Map.Entry<String, String> standIn : standIns.entrySet()) {
            text = text.replace(standIn.getValue(), standIn.getKey());
        }
        return text;
    }

    private static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
