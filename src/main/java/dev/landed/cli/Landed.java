package dev.landed.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. It is plain picocli, so that only {@code run} pays for booting Quarkus. */
@QuarkusMain
@Command(
        name = "landed",
        description = "Tells downstream jobs that a Snowflake refresh has landed.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {CheckCommand.class, SimulateCommand.class})
public final class Landed {
    private Landed() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Landed()).execute(args));
    }
}
