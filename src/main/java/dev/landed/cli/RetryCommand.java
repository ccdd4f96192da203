package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;

import dev.landed.job.RunReport;
import dev.landed.web.RunRoutes.RetryRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "retry", description = "Try a job's run once more, for the same event.")
final class RetryCommand extends ClientCommand<RunReport> {
    @Parameters(paramLabel = "JOB", description = "Its name in the configuration.")
    private String job = "";

    @Option(
            names = "--event",
            paramLabel = "ID",
            description = "The run's event. Default: the job's newest run that failed, was lost or was cancelled.")
    private @Nullable String event;

    @Option(
            names = "--force",
            description = "Retry it even though a newer run has succeeded, its trigger is paused or its data is held.")
    private boolean force;

    @Override
    RunReport ask(DaemonClient daemon) {
        return daemon.act("runs/retry", new RetryRequest(job, event, force), RunReport.class);
    }

    @Override
    void show(RunReport run, Screen screen) {
        screen.line("Queued attempt " + run.attempt() + " of " + run.job() + " for " + run.subject() + ", event "
                + run.event() + ". " + requireNonNullElse(run.message(), ""));
    }
}
