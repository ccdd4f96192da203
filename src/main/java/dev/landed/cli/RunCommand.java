package dev.landed.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.daemon.Boot;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run the daemon until it is told to stop.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--json", description = "Write the log as JSON, one object per line.")
    private boolean json;

    @Override
    public Integer call() throws InvalidConfig, IOException, InterruptedException {
        Boot.run(config.open(), json, new PrintWriter(System.err, true, UTF_8));
        return ExitCode.OK;
    }
}
