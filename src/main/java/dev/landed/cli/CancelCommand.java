package dev.landed.cli;

import dev.landed.job.RunReport;
import dev.landed.web.RunRoutes.CancelRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Stop a job's run that waits or is active.")
final class CancelCommand extends ClientCommand<RunReport> {
    @Parameters(paramLabel = "JOB", description = "Its name in the configuration.")
    private String job = "";

    @Option(
            names = "--event",
            paramLabel = "ID",
            description = "The run's event. Default: the job's newest run that waits or is active.")
    private @Nullable String event;

    @Override
    RunReport ask(DaemonClient daemon) {
        return daemon.act("runs/cancel", new CancelRequest(job, event), RunReport.class);
    }

    @Override
    void show(RunReport run, Screen screen) {
        String which = "the run of " + run.job() + " for " + run.subject() + ", event " + run.event() + ".";
        screen.line(
                run.state().ended()
                        ? "Cancelled " + which + " It had not started, and any attempt that is active goes on."
                        : "Asked to stop " + which + " It keeps its slot until it is seen to end.");
    }
}
