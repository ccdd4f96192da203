package dev.landed.web.page;

import dev.landed.job.JobKind;
import dev.landed.job.RunReport;
import dev.landed.web.Json;
import io.quarkus.qute.TemplateExtension;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
            case WAITING -> List.of(cancel(run, "It will not start. If it has started meanwhile, it is told to stop."));
            case STARTING, RUNNING -> List.of(cancel(run, "Its attempt is told to stop, and is not retried."));
            case SUCCEEDED, SUPERSEDED -> List.of();
        };
    }

    private static Action retry(RunReport run, String caution) {
        String against = run.retryNeedsForce();
        String effect = "Only this job runs again, once, for event " + run.event() + "." + caution;
        return against == null
                ? action(run, "retry", "Retry", Map.of(), effect)
                : action(run, "retry", "Retry anyway", Map.of("force", true), against + " " + effect);
    }

    private static Action cancel(RunReport run, String effect) {
        return action(run, "cancel", "Cancel run", Map.of(), effect + " Its event is " + run.event() + ".");
    }

    private static Action action(RunReport run, String verb, String label, Map<String, ?> options, String consequence) {
        Map<String, Object> body = new TreeMap<>(options);
        body.putAll(Map.of("job", run.job(), "event", run.event()));
        return new Action(
                verb,
                label,
                label.split(" ", 2)[0] + " the run of " + run.job() + " for " + run.subject()
                        + (run.day() == null ? "" : ", " + run.day()),
                "api/v1/runs/" + verb,
                Json.write(body),
                List.of(run.job()),
                Action.ALWAYS,
                consequence);
    }
}
