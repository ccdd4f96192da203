package dev.landed.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.landed.dbt.DbtImport;
import dev.landed.dbt.ImportFailure;
import dev.landed.web.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import-dbt", description = "Print triggers for a dbt project's exposures or dynamic tables.")
final class ImportDbtCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MANIFEST", description = "The manifest.json that dbt wrote for the production target.")
    @SuppressWarnings("NullAway.Init")
    private Path manifest;

    @Option(names = "--per-table", description = "One trigger per dynamic table, in place of one per exposure.")
    private boolean perTable;

    @Option(
            names = "--with-tests",
            description = "Turn dbt's not_null, unique, accepted_values and relationships tests into checks.")
    private boolean withTests;

    @Option(names = "--json", description = "Print JSON in place of YAML.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter err = spec.commandLine().getErr();
        DbtImport imported;
        try {
            imported = DbtImport.of(manifest, perTable, withTests);
        } catch (ImportFailure e) {
            err.println(e.getMessage());
            return ExitCode.USAGE;
        }
        imported.notes().forEach(note -> err.println("Note: " + note));
        PrintWriter out = spec.commandLine().getOut();
        out.print(json ? json(imported) : imported.yaml());
        // Otherwise a script that trusts the exit code would replace a good file with a truncated one.
        if (out.checkError() || System.out.checkError()) {
            err.println("The triggers could not be written to standard output. Is the disk full?");
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    private static String json(DbtImport imported) throws JsonProcessingException {
        Map<String, Object> document = Map.of("triggers", imported.triggers());
        return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(document) + "\n";
    }
}
