package dev.landed.job;

import static java.util.stream.Collectors.toCollection;

import dev.landed.event.template.Template;
import dev.landed.event.template.TemplateValues;
import dev.landed.trigger.LogFields;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The requests to a launcher. Each blocks, and throws nothing: a failure is part of its answer. */
final class Requests {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    private interface Call<T> {
        T make() throws LaunchFailure;
    }

    private Requests() {}

    /** Unless this is the first request for the attempt, an earlier one may have started it, so it is looked for first. */
    static LauncherAnswer start(Launcher launcher, Job job, Run run, TemplateValues values, boolean first) {
        String key = run.key(run.attempt().number());
        try {
            RemoteRun remote = first ? null : find(launcher, run, key).orElse(null);
            if (remote == null) {
                remote = guarded(run.logFields(), () -> {
                    try {
                        return launcher.start(new NewAttempt(
                                run.job(),
                                key,
                                run.attempt().number(),
                                !first,
                                values.event(),
                                job.parameters().fill(values),
                                values));
                    } catch (Template.Unfilled e) {
                        // Before an edit, an earlier request may have had other templates.
                        throw new LaunchFailure(
                                first ? LaunchFailure.Kind.REJECTED : LaunchFailure.Kind.UNCLEAR,
                                String.valueOf(e.getMessage()));
                    }
                });
            }
            return new LauncherAnswer.Start(run, first, remote, null);
        } catch (LaunchFailure failure) {
            return new LauncherAnswer.Start(run, first, null, failure);
        }
    }

    /** For an attempt that may have started, and that must not be started now. */
    static LauncherAnswer lookFor(Launcher launcher, Run run) {
        try {
            return new LauncherAnswer.Start(
                    run,
                    false,
                    find(launcher, run, run.key(run.attempt().number())).orElse(null),
                    null);
        } catch (LaunchFailure failure) {
            return new LauncherAnswer.Start(run, false, null, failure);
        }
    }

    static LauncherAnswer follow(Launcher launcher, List<Run> runs) {
        Set<String> handles =
                runs.stream().map(run -> run.attempt().handle()).collect(toCollection(LinkedHashSet::new));
        try {
            List<RemoteRun> found = guarded(LogFields.ofJob(runs.get(0).job()), () -> launcher.follow(handles));
            return new LauncherAnswer.Follow(
                    runs,
                    found.stream().map(remote -> withKnownLink(remote, runs)).toList(),
                    null);
        } catch (LaunchFailure failure) {
            return new LauncherAnswer.Follow(runs, List.of(), failure);
        }
    }

    static FailedRuns.Answer lookAgain(Launcher launcher, List<Run> failed) {
        try {
            return new FailedRuns.Answer(
                    failed,
                    guarded(LogFields.ofJob(failed.get(0).job()), () -> launcher.follow(FailedRuns.handles(failed))),
                    null);
        } catch (LaunchFailure failure) {
            return new FailedRuns.Answer(failed, List.of(), failure);
        }
    }

    /** Is tried once, since a run that is not released is only kept for longer. */
    static void release(Launcher launcher, String job, List<String> handles) {
        try {
            guarded(LogFields.ofJob(job), () -> {
                for (String handle : handles) {
                    launcher.release(handle);
                }
                return handles;
            });
        } catch (LaunchFailure failure) {
            LogFields.ofJob(job)
                    .warn(
                            LOG,
                            "An ended run of {} stays in its orchestrator for longer. {}",
                            job,
                            failure.getMessage());
        }
    }

    static LauncherAnswer cancel(Launcher launcher, Run run) {
        try {
            return guarded(run.logFields(), () -> {
                launcher.cancel(run.attempt().handle());
                return new LauncherAnswer.Cancel(run, null);
            });
        } catch (LaunchFailure failure) {
            return new LauncherAnswer.Cancel(run, failure);
        }
    }

    private static RemoteRun withKnownLink(RemoteRun remote, List<Run> runs) {
        if (remote.phase() != RemoteRun.Phase.UNREADABLE) {
            return remote;
        }
        String url = runs.stream()
                .map(Run::attempt)
                .filter(attempt -> attempt.handle().equals(remote.handle()))
                .map(attempt -> attempt.remarks().url())
                .findFirst()
                .orElse("");
        return new RemoteRun(remote.handle(), remote.phase(), remote.state(), url, remote.message());
    }

    /** However a lookup fails, it leaves the attempt as unclear as it was. */
    private static Optional<RemoteRun> find(Launcher launcher, Run run, String key) throws LaunchFailure {
        try {
            return guarded(run.logFields(), () -> launcher.find(key));
        } catch (LaunchFailure failure) {
            throw new LaunchFailure(LaunchFailure.Kind.UNCLEAR, failure.getMessage(), failure.retryAfter());
        }
    }

    private static <T> T guarded(LogFields about, Call<T> call) throws LaunchFailure {
        try {
            return call.make();
        } catch (RuntimeException | Error e) {
            // The message may quote a URL or a header, so only the class and the place are passed on.
            about.error(
                    LOG,
                    "A request to an orchestrator failed with {} at {}.",
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(5).toList());
            throw new LaunchFailure(
                    LaunchFailure.Kind.UNCLEAR,
                    "Landed failed with " + e.getClass().getSimpleName() + ". Its log has the details.");
        }
    }
}
