package dev.landed.doctor;

import dev.landed.config.Config;
import dev.landed.config.HttpSettings;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.Orchestrator;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Logs in to each job's orchestrator and looks at what the job would start. It starts nothing. */
final class JobChecks {
    private static final String NAME = "job";
    private static final int THREADS = 8;

    private JobChecks() {}

    static List<Check> of(Config config, InstantSource clock) {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<CompletableFuture<List<Check>>> checks = config.jobs().stream()
                    .map(job -> CompletableFuture.supplyAsync(() -> of(job, config.http(), clock), threads))
                    .toList();
            return checks.stream().flatMap(check -> check.join().stream()).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private static List<Check> of(Job job, HttpSettings http, InstantSource clock) {
        if (!(job.kind() instanceof Orchestrator orchestrator)) {
            return List.of(Check.ok(
                    NAME,
                    job.name() + " (" + job.kindInAWord() + ") waits for "
                            + (job.kind() instanceof JobKind.Worker
                                    ? "workers to claim its runs"
                                    : "reports on its runs")
                            + (http.tokens().isEmpty()
                                    ? ". Without http.tokens, they can come only from this machine."
                                    : ", with a token whose role is worker.")));
        }
        String who = job.name() + " (" + orchestrator.address() + ")";
        try (Launcher launcher = orchestrator.launcher(clock)) {
            List<String> warnings = launcher.check(job);
            return warnings.isEmpty()
                    ? List.of(Check.ok(NAME, who + " is within reach. Nothing was started."))
                    : warnings.stream()
                            .map(warning -> Check.warning(NAME, who + ": " + warning))
                            .toList();
        } catch (LaunchFailure failure) {
            return List.of(Check.failed(NAME, who + ": " + failure.getMessage()));
        }
    }
}
