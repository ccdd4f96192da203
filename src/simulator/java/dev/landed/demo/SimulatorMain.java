package dev.landed.demo;

import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point of the simulator's jar. bin/landed starts it for these two commands. */
@Command(
        name = "landed",
        mixinStandardHelpOptions = true,
        versionProvider = SimulatorMain.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {DemoCommand.class, SimulateCommand.class})
public final class SimulatorMain {
    private SimulatorMain() {}

    public static void main(String[] args) {
        // The Kafka client logs through SLF4J, and the Snowflake driver through the JDK. Both stay quiet.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.setProperty("java.util.logging.SimpleFormatter.format", "%5$s%n");
        Logger.getLogger("").setLevel(Level.OFF);
        System.exit(new CommandLine(new SimulatorMain()).setExpandAtFiles(false).execute(args));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Landed " + SimulatorMain.class.getPackage().getImplementationVersion()};
        }
    }
}
