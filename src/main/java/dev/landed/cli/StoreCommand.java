package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.store.StoreCopy;
import dev.landed.store.StoreFailure;
import dev.landed.store.StoreSection;
import dev.landed.store.StoreSettings;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "store", description = "Work on the store while no daemon runs.", subcommands = StoreCommand.Copy.class)
final class StoreCommand {
    private StoreCommand() {}

    @Command(
            name = "copy",
            description = "Copy the configuration's store, whole, into an empty SQLite file or PostgreSQL database.",
            footer = "%nThe target's password is read from the variable " + StoreSection.PASSWORD_VARIABLE + ".")
    static final class Copy implements Callable<Integer> {
        private static final int ROWS_PER_LINE = 50_000;

        @Mixin
        private ConfigOption config = new ConfigOption();

        @Option(
                names = "--to",
                required = true,
                paramLabel = "URL",
                description = "The target: jdbc:sqlite:FILE or jdbc:postgresql://HOST/DATABASE.")
        private String to = "";

        @Option(names = "--user", paramLabel = "NAME", description = "The target's PostgreSQL user.")
        private @Nullable String user;

        @Option(names = "--schema", paramLabel = "NAME", description = "The target's PostgreSQL schema.")
        private @Nullable String schema;

        @Spec
        @SuppressWarnings("NullAway.Init")
        private CommandSpec spec;

        @Override
        public Integer call() throws InvalidConfig {
            StoreSettings target = target();
            StoreSettings source = ConfigFile.store(config.file(), Environment.given());
            Screen out = new Screen(spec.commandLine().getOut());
            Map<String, Long> counts;
            try {
                counts = StoreCopy.copy(source, target, (table, rows, of) -> {
                    if (rows == of || rows % ROWS_PER_LINE == 0) {
                        out.line(String.format(Locale.ROOT, "%-16s %,d of %,d", table, rows, of));
                    }
                });
            } catch (StoreFailure e) {
                Screen err = new Screen(spec.commandLine().getErr());
                err.line(e.getMessage());
                err.line("The copy failed. The source is unchanged, so leave store.url as it is.");
                return ExitCode.SOFTWARE;
            }
            long rows = counts.values().stream().mapToLong(Long::longValue).sum();
            out.paragraph("Copied " + Words.count(rows, "row") + " in " + Words.count(counts.size(), "table")
                    + ", and each table has as many as in the source.");
            out.line("Now point store in " + config.file()
                    + " at the copy. A daemon that still used the old store would start the same jobs again.");
            return ExitCode.OK;
        }

        private StoreSettings target() {
            try {
                return StoreSection.ofOptions(
                        to, user, Environment.given().get(StoreSection.PASSWORD_VARIABLE), schema);
            } catch (IllegalArgumentException e) {
                throw new ParameterException(spec.commandLine(), e.getMessage() + ".");
            }
        }
    }
}
