package dev.landed.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigReport;
import dev.landed.config.Prefixes;
import dev.landed.config.TimePreview;
import dev.landed.web.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Validate the configuration without connecting to anything.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--no-secrets", description = "Let variables be unset and key files be absent, as they are in CI.")
    private boolean noSecrets;

    @Option(
            names = "--team",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Check one team's files by themselves, without the main file.")
    private List<Path> team = List.of();

    @Option(
            names = "--prefix",
            paramLabel = "PREFIX",
            description =
                    "With --team: the team's prefix. Default: the first name in its files, up to the first hyphen.")
    private @Nullable String prefix;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws InvalidConfig, JsonProcessingException {
        if (team.isEmpty() && prefix != null) {
            throw new ParameterException(spec.commandLine(), "--prefix goes with --team FILE.");
        }
        String own = team.isEmpty() ? "" : teamPrefix();
        ConfigReport report = team.isEmpty()
                ? ConfigReport.on(config.file(), Environment.given(), noSecrets, Instant.now())
                : ConfigReport.onTeam(team, own, Environment.given(), noSecrets, Instant.now());
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            ObjectNode result = Json.MAPPER.createObjectNode().put("valid", report.valid());
            result.setAll(Json.MAPPER.<ObjectNode>valueToTree(report));
            out.println(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(result));
            return report.valid() ? ExitCode.OK : ExitCode.USAGE;
        }
        print("Warning: ", report.warnings());
        print("Not checked: ", report.unchecked());
        report.requireValid();
        String verdict = team.isEmpty()
                ? config.file() + " is valid"
                : Phrases.list(team.stream().map(Path::toString).toList()) + (team.size() == 1 ? " is" : " are")
                        + " valid with the prefix " + own;
        out.println(verdict + ": " + Words.count(report.triggers(), "trigger") + ", "
                + (report.jobs() == 0 ? "" : Words.count(report.jobs(), "job") + ", ")
                + Words.count(report.subscribers(), "subscriber") + ".");
        for (TimePreview preview : report.times()) {
            out.println("Next " + preview.what() + " for " + preview.trigger() + ":");
            preview.next().forEach(time -> out.println("  " + time));
        }
        return ExitCode.OK;
    }

    private String teamPrefix() throws InvalidConfig {
        try {
            Optional<String> found = prefix != null ? Optional.of(prefix) : ConfigReport.likelyPrefix(team);
            if (found.isPresent()) {
                return Prefixes.parse(found.get());
            }
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage() + ".");
        }
        // A file that cannot be parsed has no names, and its own problem says more than the lack of a prefix.
        ConfigReport.onTeam(team, "", Environment.given(), true, Instant.now()).requireValid();
        throw new ParameterException(
                spec.commandLine(),
                "No name there begins with a prefix such as growth-. Give the team's with --prefix.");
    }

    private void print(String label, List<ConfigMessage> messages) {
        messages.forEach(message -> spec.commandLine().getErr().println(label + message));
    }
}
