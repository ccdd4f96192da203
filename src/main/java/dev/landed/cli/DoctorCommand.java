package dev.landed.cli;

import dev.landed.base.time.Durations;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.doctor.Answer;
import dev.landed.doctor.Diagnosis;
import dev.landed.doctor.Doctor;
import dev.landed.doctor.JsonReport;
import dev.landed.doctor.Probe;
import dev.landed.doctor.TestAlerts;
import dev.landed.doctor.TextReport;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        description = "Test every connection and grant, and forecast events and cost. It changes nothing.")
final class DoctorCommand implements Callable<Integer> {
    private static final Duration SHORTEST_PROBE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PROBE = Duration.ofHours(2);

    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(
            names = "--probe",
            paramLabel = "DURATION",
            description =
                    "Skip the usual checks, and watch the account for this long (5m will do) to test what Landed assumes about Snowflake. It may wake the configured warehouse.")
    private @Nullable String probe;

    @Option(
            names = "--test-alert",
            description =
                    "Also send each Slack and PagerDuty subscriber a test alert and its recovery. It pages whoever is on call.")
    private boolean testAlert;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws InvalidConfig, InterruptedException {
        if (testAlert && probe != null) {
            throw new ParameterException(spec.commandLine(), "--test-alert does not go with --probe");
        }
        boolean passed = probe == null ? examine() : probe(length(probe));
        return passed ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private boolean examine() throws InvalidConfig {
        ConfigFile file = config.open();
        Diagnosis diagnosis = Doctor.examine(file, Clock.systemUTC(), this::notice);
        if (testAlert) {
            diagnosis = TestAlerts.addedTo(diagnosis, file.config(), Clock.systemUTC());
        }
        print(json ? List.of(JsonReport.of(diagnosis)) : TextReport.of(diagnosis));
        return diagnosis.healthy();
    }

    private boolean probe(Duration length) throws InvalidConfig, InterruptedException {
        List<Answer> answers = Probe.run(
                config.open().config(), length, Clock.systemUTC(), step -> Thread.sleep(step.toMillis()), this::notice);
        print(json ? List.of(JsonReport.of(answers)) : TextReport.of(answers));
        return Probe.finished(answers);
    }

    private Duration length(String text) {
        try {
            Duration length = Durations.parse(text);
            if (length.compareTo(SHORTEST_PROBE) < 0 || length.compareTo(LONGEST_PROBE) > 0) {
                throw new IllegalArgumentException("'" + text + "' is not between 1s and 2h");
            }
            return length;
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--probe: " + e.getMessage());
        }
    }

    private void notice(String text) {
        spec.commandLine().getErr().println(text);
    }

    private void print(List<String> lines) {
        lines.forEach(spec.commandLine().getOut()::println);
    }
}
