package dev.landed.testing;

import java.time.Duration;

/** What a finished command left behind. */
public record CommandResult(int exitCode, String stdout, String stderr) {

    /** Runs a command to its end, with nothing on its standard input. */
    public static CommandResult of(ProcessBuilder command) {
        Child child = Child.start(command);
        child.closeInput();
        return new CommandResult(child.awaitExit(Duration.ofMinutes(2)), child.stdout(), child.stderr());
    }

    public static CommandResult of(String... command) {
        return of(new ProcessBuilder(command));
    }

    /** Both streams. */
    public String output() {
        return stdout + stderr;
    }

    public CommandResult orThrow() {
        if (exitCode != 0) {
            throw new IllegalStateException("A command exited with " + exitCode + ":\n" + output());
        }
        return this;
    }
}
