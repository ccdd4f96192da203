package dev.landed.cli;

import dev.landed.testing.CommandResult;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs a client command in this JVM, which saves the start of another. */
final class InProcess {
    private InProcess() {}

    static CommandResult landed(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Landed.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new CommandResult(exitCode, out.toString(), err.toString());
    }
}
