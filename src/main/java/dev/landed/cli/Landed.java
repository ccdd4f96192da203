package dev.landed.cli;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.store.StoreFailure;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. It is plain picocli, so that only {@code run} pays for booting Quarkus. */
@QuarkusMain
@Command(
        name = "landed",
        description =
                "Starts jobs when Snowflake tables have refreshed, and tells you whether they ran, on good data and in time.",
        mixinStandardHelpOptions = true,
        versionProvider = Landed.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            CheckCommand.class,
            DoctorCommand.class,
            ReplayCommand.class,
            ImportDbtCommand.class,
            SimulatorCommands.Demo.class,
            SimulatorCommands.Simulate.class,
            StatusCommand.class,
            WhyCommand.class,
            EventsCommand.class,
            RunsCommand.class,
            IntervalsCommand.class,
            WaitCommand.class,
            RedeliverCommand.class,
            RerunCommand.class,
            FireCommand.class,
            BackfillCommand.class,
            RetryCommand.class,
            CancelCommand.class,
            DismissCommand.class,
            PauseCommand.class,
            ResumeCommand.class,
            StoreCommand.class,
        })
public final class Landed {
    private static final Pattern DATABASE_URL = Pattern.compile("(?is)(jdbc:)?postgres(ql)?:.*[?@&;].*");

    private Landed() {}

    public static void main(String[] args) {

        // Libraries stay quiet. Quarkus turns the log on again if it boots.
        Logger.getLogger("").setLevel(Level.OFF);
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        CommandLine landed = new CommandLine(new Landed());
        IParameterExceptionHandler usual = landed.getParameterExceptionHandler();
        return landed.setParameterExceptionHandler(
                        (failure, args) -> usual.handleParseException(withoutUrls(failure, args), args))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Landed::explain);
    }

    /** picocli quotes an argument that it did not expect, and a database's URL may hold a password. */
    private static ParameterException withoutUrls(ParameterException failure, String[] args) {
        String message = String.valueOf(failure.getMessage());
        for (String argument : args) {
            Matcher url = DATABASE_URL.matcher(argument);
            message = url.find() ? message.replace(url.group(), "(a URL)") : message;
        }
        return message.equals(failure.getMessage())
                ? failure
                : new ParameterException(failure.getCommandLine(), message);
    }

    /** A failure that the user can fix gets its message alone. Any other is a fault of ours, and keeps its trace. */
    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof InvalidConfig || failure instanceof StoreFailure || failure instanceof IOException)) {
            throw failure;
        }
        command.getErr().println(failure.getMessage());
        return failure instanceof InvalidConfig ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Landed " + Landed.class.getPackage().getImplementationVersion()};
        }
    }
}
