package dev.landed.cli;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.config.HttpSettings;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code -c} option, for every command that reads the configuration. */
final class ConfigOption {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The configuration. Default: landed.yaml.")
    private Path file = Path.of("landed.yaml");

    Path file() {
        return file;
    }

    ConfigFile open() throws InvalidConfig {
        return ConfigFile.open(file, Environment.given());
    }

    /** Where the daemon listens. It has no tokens, and is found even when the daemon's secrets are not set here. */
    HttpSettings address() throws InvalidConfig {
        return ConfigFile.address(file, Environment.given());
    }
}
