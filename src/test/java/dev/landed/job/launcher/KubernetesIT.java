package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.launcher.Attempts.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.event.LastSuccess;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.job.kubernetes.Cluster;
import dev.landed.job.kubernetes.Kubernetes;
import dev.landed.manual.Page;
import dev.landed.manual.RecipeDaemon;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesIT extends DaemonContract<KubernetesServer> {

    @Override
    KubernetesServer newServer(Path folder) {
        return new KubernetesServer(folder);
    }

    @Test
    void theRecipePrintsWhatItsPageShows(@TempDir Path folder) {
        server.admin(
                "POST",
                "/apis/batch/v1/namespaces/ml/cronjobs",
                Attempts.json(Page.named("kubernetes").file("cronjob.yaml")));
        String inThePod = "kubernetes: {namespace: ml, cron-job: churn-retrain}";

        RecipeDaemon.playOnce(
                "kubernetes",
                folder,
                Map.of(),
                Map.of(inThePod, server.yaml(server.url(), "churn-retrain", RealServer.PASSWORD)));
    }

    @Test
    void theJobKeepsTheTemplateAndGetsTheEventAsText() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt("{model: '$(HOME)', layers: [1, 2]}");

        launcher("parked").start(attempt);

        JsonNode job = server.job(attempt.key());
        assertThat(job.at("/metadata/name").asText()).isEqualTo("parked-" + attempt.key());
        assertThat(job.at("/metadata/labels/team").asText()).isEqualTo("growth");
        assertThat(job.path("metadata").has("ownerReferences")).isFalse();
        assertThat(job.at("/spec/ttlSecondsAfterFinished").asLong())
                .isEqualTo(Duration.ofDays(7).toSeconds());
        assertThat(job.at("/spec/template/spec/containers/0/env")
                        .valueStream()
                        .map(one -> one.path("name").asText() + "="
                                + one.path("value").asText()))
                .containsExactly(
                        "LANDED_EVENT=" + attempt.event().body().replace("$", "$$"),
                        "LANDED_EVENT_ID=" + attempt.event().id(),
                        "LANDED_TRIGGER=churn",
                        "LANDED_SUBJECT=churn/DB.S.\"$$(HOME) 'été' $$$$\"",
                        "LANDED_REASON=advanced",
                        "model=$$(HOME)",
                        "layers=[1,2]",
                        "OUT=out/$(model)");
        assertThat(job.at("/spec/template/spec/initContainers/0/env")).hasSize(7);
    }

    @Test
    void aJobDoesNotLookLikeAPartOfAnArgoApplication() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();

        launcher("parked").start(attempt);

        JsonNode metadata = server.job(attempt.key()).path("metadata");
        assertThat(metadata.path("labels").has("app.kubernetes.io/instance")).isFalse();
        assertThat(metadata.path("annotations")
                        .path("argocd.argoproj.io/sync-options")
                        .asText())
                .isEqualTo("Prune=false");
    }

    @Test
    void aJobGetsItsIntervalAndWhatItHasOfALastSuccess() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt(
                "{}",
                "{interval: {start: '2026-05-06T22:00:00.000Z', end: '2026-05-07T22:00:00.000Z', date: '2026-05-07'}}",
                new LastSuccess(Instant.parse("2026-05-06T22:10:00Z"), null, Instant.parse("2026-05-06T22:00:00Z")));

        launcher("parked").start(attempt);

        assertThat(server.job(attempt.key())
                        .at("/spec/template/spec/containers/0/env")
                        .valueStream()
                        .map(one -> one.path("name").asText() + "="
                                + one.path("value").asText())
                        .filter(one -> one.matches("LANDED_(INTERVAL|LAST).*")))
                .containsExactly(
                        "LANDED_INTERVAL_START=2026-05-06T22:00:00.000Z",
                        "LANDED_INTERVAL_END=2026-05-07T22:00:00.000Z",
                        "LANDED_INTERVAL_DATE=2026-05-07",
                        "LANDED_LAST_SUCCESS_DATA_TIMESTAMP=2026-05-06T22:10:00.000Z",
                        "LANDED_LAST_SUCCESS_CUTOFF=2026-05-06T22:00:00.000Z");
    }

    @Test
    @SuppressWarnings("try") // The quota only has to last.
    void aJobMakesRoomInAQuotaOnceItsOutcomeIsStored(@TempDir Path folder) throws Exception {
        server.createCronJob("tidy", "ttlSecondsAfterFinished: 0");
        try (World world = new World(folder);
                AutoCloseable quota = server.allowOneMoreJob()) {
            SimulatedTable table = world.snowflake.create("db.s.t");
            table.refresh();
            world.configure("triggers: {t: {tables: db.s.t, fire-on: refresh}}\njobs: {train: {triggers: t, %s}}"
                    .formatted(server.yaml(server.url(), "tidy", RealServer.PASSWORD)));
            awaitStates(world, "train", RunState.RUNNING);
            RunReport first = world.runs("train").get(0);
            assertThat(server.job(first.key())
                            .at("/spec/ttlSecondsAfterFinished")
                            .asLong())
                    .isEqualTo(Duration.ofDays(7).toSeconds());

            server.finish(first.key(), true);
            table.refresh();

            awaitStates(world.read(), "train", RunState.SUCCEEDED, RunState.RUNNING);
            assertThat(server.keysOf(first.event())).isEmpty();
        }
    }

    @Test
    void withNoTtlInItsTemplateAReleasedJobStaysForAnHour() throws LaunchFailure {
        Launcher launcher = launcher("work");
        NewAttempt attempt = Attempts.attempt();
        RemoteRun run = launcher.start(attempt);
        server.finish(attempt.key(), false);
        awaitPhase(launcher, run, Phase.FAILED);

        launcher.release(run.handle());

        assertThat(server.job(attempt.key()).at("/spec/ttlSecondsAfterFinished").asLong())
                .isEqualTo(3600);
    }

    @Test
    void aLongNameIsCutSoThatAnIndexedJobStillFits() throws LaunchFailure {
        String name = "v1.2-scoring-of-every-customer-in-all-of-the-regions";
        server.createCronJob(name, "suspend: true, completionMode: Indexed, completions: 100000");
        NewAttempt attempt = Attempts.attempt();

        assertThat(launcher(name).start(attempt).handle()).isEqualTo("v1-2-scoring-" + attempt.key());
    }

    @Test
    void aSuspendedJobCanBeCancelledAndTheTemplatesOwnDeadlineIsAFailure() throws LaunchFailure {
        Launcher parked = launcher("parked");
        RemoteRun suspended = parked.start(Attempts.attempt());
        parked.cancel(suspended.handle());
        awaitPhase(parked, suspended, Phase.CANCELLED);

        server.createCronJob("brief", "activeDeadlineSeconds: 2");
        Launcher brief = launcher("brief");
        assertThat(awaitPhase(brief, brief.start(Attempts.attempt()), Phase.FAILED)
                        .message())
                .contains("deadline", "kubectl logs");
    }

    @Test
    void aPodThatStaysPendingBlocksItsRunUntilItIsCancelled() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();
        RemoteRun run = launcher("work").start(attempt);
        assertThat(run.phase()).isEqualTo(Phase.ACTIVE);

        try (Launcher later = Attempts.launcher(
                server.yaml(server.url(), "work", RealServer.PASSWORD),
                InstantSource.offset(InstantSource.system(), Duration.ofMinutes(2)))) {
            server.await("a pod")
                    .until(() -> server.job(attempt.key()).at("/status/active").asInt() == 1);
            assertThat(awaitPhase(later, run, Phase.BLOCKED).message()).contains("job-name=" + run.handle());
            assertThat(server.job(attempt.key()).at("/metadata/managedFields"))
                    .anyMatch(fields -> fields.path("subresource").asText().equals("status") && fields.has("time"));

            later.cancel(run.handle());
            awaitPhase(later, run, Phase.CANCELLED);
        }
    }

    @Test
    void aRoleThatLacksVerbsIsNamed() throws LaunchFailure {
        Launcher reader = open(server.yaml(proxy.url(), "work", KubernetesServer.READER));
        Job job = Attempts.job("worker: {}");

        failure(NOT_STARTED, () -> reader.check(job)).endsWith("lacks these verbs on jobs: create, patch.");
        assertThat(launcher("work").check(job)).isEmpty();
        assertThat(proxy.calls).noneMatch(server::starts);
        failure(NOT_STARTED, () -> reader.start(Attempts.attempt())).contains("cannot create resource \"jobs\"");
    }

    @Test
    void aRotatedTokenFileIsReadAgain() throws LaunchFailure {
        Launcher launcher = open(server.yaml(server.url(), "parked", "rotated"));
        failure(NOT_STARTED, () -> launcher.start(Attempts.attempt())).contains("refused the login");

        server.write("rotated", RealServer.PASSWORD);

        assertThat(launcher.start(Attempts.attempt()).phase()).isEqualTo(Phase.ACTIVE);
    }

    /** The test's own folder and server stand in for the pod's. */
    @Test
    void aPodUsesItsOwnServerAuthorityAndToken() throws LaunchFailure {
        Map<String, String> environment = Map.of(
                "KUBERNETES_SERVICE_HOST", "127.0.0.1", "KUBERNETES_SERVICE_PORT", Integer.toString(server.port));
        Kubernetes inPod = new Kubernetes(Cluster.ofPod(environment, server.folder, null, null), "ml", "parked");
        try (Launcher launcher = inPod.launcher(InstantSource.system())) {
            failure(NOT_STARTED, () -> launcher.start(Attempts.attempt())).contains("automountServiceAccountToken");

            server.write("token", RealServer.PASSWORD);

            assertThat(launcher.start(Attempts.attempt()).phase()).isEqualTo(Phase.ACTIVE);
        }
    }
}
