package dev.landed.cli;

import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * Lists the commands of the simulator's jar in {@code landed --help}. bin/landed starts that jar for them, so they
 * arrive here only where it is missing.
 */
final class SimulatorCommands {
    private SimulatorCommands() {}

    @Command(
            name = "demo",
            description = "See Landed work, against the simulator and a real Kafka broker on loopback.",
            preprocessor = IgnoreArguments.class)
    static final class Demo extends NotInstalled {}

    @Command(
            name = "simulate",
            description = "Run a simulated Snowflake account on this machine, for your own tests.",
            preprocessor = IgnoreArguments.class)
    static final class Simulate extends NotInstalled {}

    abstract static class NotInstalled implements Callable<Integer> {
        @Spec
        @SuppressWarnings("NullAway.Init")
        private CommandSpec spec;

        @Override
        public Integer call() {
            spec.commandLine()
                    .getErr()
                    .println(spec.qualifiedName() + " needs demo/landed-simulator.jar, which the container image leaves"
                            + " out, so run it with bin/landed from the archive or ./landed from a checkout.");
            return ExitCode.SOFTWARE;
        }
    }

    static final class IgnoreArguments implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> arguments, CommandSpec command, ArgSpec arg, Map<String, Object> info) {
            arguments.clear();
            return true;
        }
    }
}
