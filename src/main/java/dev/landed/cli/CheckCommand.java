package dev.landed.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.config.ConfigReport;
import dev.landed.text.Words;
import dev.landed.yaml.ConfigMessage;
import dev.landed.yaml.InvalidConfig;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Validate the configuration without connecting to anything.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--no-secrets", description = "Let variables be unset and key files be absent, as they are in CI.")
    private boolean noSecrets;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws InvalidConfig, JsonProcessingException {
        ConfigReport report = ConfigReport.on(config.file(), Environment.given(), noSecrets);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            ObjectMapper mapper = new ObjectMapper();
            ObjectNode result = mapper.createObjectNode().put("valid", report.valid());
            result.setAll(mapper.<ObjectNode>valueToTree(report));
            out.println(mapper.writerWithDefaultPrettyPrinter().writeValueAsString(result));
            return report.valid() ? ExitCode.OK : ExitCode.USAGE;
        }
        print("Warning: ", report.warnings());
        print("Not checked: ", report.unchecked());
        report.requireValid();
        out.println(config.file() + " is valid: " + Words.count(report.triggers(), "trigger") + ", "
                + Words.count(report.subscribers(), "subscriber") + ".");
        return ExitCode.OK;
    }

    private void print(String label, List<ConfigMessage> messages) {
        messages.forEach(message -> spec.commandLine().getErr().println(label + message));
    }
}
