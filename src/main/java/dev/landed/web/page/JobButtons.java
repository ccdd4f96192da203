package dev.landed.web.page;

import dev.landed.job.JobKind;
import dev.landed.job.RunReport;
import dev.landed.web.Json;
import io.quarkus.qute.TemplateExtension;
import java.util.List;
import java.util.Map;

/** The buttons of jobs and runs. */
@TemplateExtension(namespace = "jobAct")
final class JobButtons {
    private JobButtons() {}

    static Action pause(String job) {
        return Action.toggle(
                "Pause job",
                "pause",
                "job",
                job,
                "No attempt of " + job + " starts, for any subject, until it is resumed. Active ones go on.");
    }

    static Action resume(String job) {
        return Action.toggle("Resume job", "resume", "job", job, "Its waiting runs will start.");
    }

    /** Retry or Cancel, if either applies. Landed can do neither to an external job. */
    static List<Action> onRun(RunReport run, String kind) {
        if (kind.equals(JobKind.EXTERNAL.address())) {
            return List.of();
        }
        return switch (run.state()) {
            case FAILED, CANCELLED -> List.of(retry(run, ""));
            case LOST -> List.of(retry(run, " The lost attempt may still be running, so look first."));
            case WAITING -> List.of(cancel(run, "It will not start.", "It is cancelled."));
            case STARTING, RUNNING ->
                List.of(cancel(run, "Its attempt is told to stop, and is not retried.", "It is being stopped."));
            case SUCCEEDED, SUPERSEDED -> List.of();
        };
    }

    private static Action retry(RunReport run, String caution) {
        return action(
                run,
                "retry",
                "Retry",
                "Only this job runs again, once, for event " + run.event() + "." + caution,
                "A further attempt is queued.");
    }

    private static Action cancel(RunReport run, String effect, String done) {
        return action(run, "cancel", "Cancel run", effect + " Its event is " + run.event() + ".", done);
    }

    private static Action action(RunReport run, String verb, String label, String consequence, String done) {
        return new Action(
                verb,
                label,
                label.split(" ", 2)[0] + " the run of " + run.job() + " for " + run.subject(),
                "api/v1/runs/" + verb,
                Json.write(Map.of("job", run.job(), "event", run.event())),
                List.of(run.job()),
                consequence,
                done);
    }
}
