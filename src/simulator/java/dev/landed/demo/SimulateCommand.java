package dev.landed.demo;

import static dev.landed.simulator.SimulatorJson.JSON;
import static java.util.Objects.requireNonNullElse;

import dev.landed.simulator.CommitLog;
import dev.landed.simulator.InvalidScenario;
import dev.landed.simulator.Scenario;
import dev.landed.simulator.Simulator;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "simulate", description = "Run a simulated Snowflake account on this machine, for your own tests.")
@SuppressWarnings("NullAway.Init")
final class SimulateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", description = "A YAML file of tables and steps. See config/scenarios.")
    private Path file;

    @Option(names = "--port", paramLabel = "PORT", description = "The port to listen on. Default: a free one.")
    private int port;

    @Option(
            names = "--kafka",
            paramLabel = "PORT",
            description = "Also run a Kafka broker on this port, with the topic " + LocalKafka.TOPIC + ".")
    private @Nullable Integer kafkaPort;

    @Option(names = "--commit-log", paramLabel = "FILE", description = "Write a line of JSON as each refresh commits.")
    private @Nullable Path commitLog;

    @Option(names = "--json", description = "Print the addresses as one line of JSON.")
    private boolean json;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        if (Stream.of(port, kafkaPort).anyMatch(given -> given != null && (given < 0 || given > 65_535))) {
            throw new ParameterException(spec.commandLine(), "--port and --kafka must be from 0 to 65535.");
        }
        try {
            serve(Scenario.read(file));
            return ExitCode.OK;
        } catch (InvalidScenario e) {
            return fail(e.getMessage(), ExitCode.USAGE);
        } catch (UncheckedIOException e) {
            return fail(e.getMessage(), ExitCode.SOFTWARE);
        } catch (IOException e) {
            return fail("The commit log " + commitLog + " cannot be written.", ExitCode.SOFTWARE);
        }
    }

    private void serve(Scenario scenario) throws IOException, InterruptedException {
        String broker = kafkaPort == null ? null : startKafka(kafkaPort);
        // A timed step that cannot be played is logged.
        Logger.getLogger("").setLevel(Level.WARNING);
        try (CommitLog log = commitLog == null ? null : new CommitLog(commitLog);
                Simulator simulator = Simulator.start(InstantSource.system(), port, starting -> {
                    Optional.ofNullable(log).ifPresent(starting::onCommit);
                    scenario.playOn(starting);
                })) {
            announce(simulator, broker);
            Thread.currentThread().join();
        }
    }

    private String startKafka(int port) {
        try {
            return LocalKafka.start(Path.of(requireNonNullElse(System.getenv("LANDED_HOME"), "")), port);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private void announce(Simulator simulator, @Nullable String broker) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(JSON.createObjectNode()
                    .put("url", simulator.url())
                    .put("port", simulator.port())
                    .put("control", simulator.controlUrl().toString())
                    .put("kafka", broker));
        } else {
            out.print("""
                    Playing %s until Ctrl-C. Control API: %s
                    For landed.yaml (any login succeeds unless the scenario authorizes a key or a token):

                    snowflake:
                      url: %s
                      account: simulated
                      user: LANDED
                      token: simulated
                    """.formatted(file, simulator.controlUrl(), simulator.url()));
            if (broker != null) {
                out.println("kafka:\n  bootstrap.servers: " + broker + "   # with the topic " + LocalKafka.TOPIC);
            }
        }
        out.flush();
    }

    private int fail(@Nullable String message, int exitCode) {
        spec.commandLine().getErr().println(message);
        return exitCode;
    }
}
