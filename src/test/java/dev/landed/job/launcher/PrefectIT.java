package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.launcher.Attempts.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.RunState;
import dev.landed.manual.Page;
import dev.landed.manual.RecipeDaemon;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefectIT extends DaemonContract<PrefectServer> {

    @Override
    PrefectServer newServer(Path folder) {
        return new PrefectServer(folder);
    }

    @Test
    void theRecipePrintsWhatItsPageShows(@TempDir Path folder) {
        server.serve("retrain/prod", Page.named("prefect").file("retrain.py"));

        RecipeDaemon.playOnce(
                "prefect",
                folder,
                Map.of("PREFECT_PASSWORD", RealServer.PASSWORD),
                Map.of("http://prefect.internal:4200", server.url()));
    }

    @Test
    void aBadParameterIsRejectedWithoutItsValueUnlessTheRunExists() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        NewAttempt good = Attempts.attempt();
        NewAttempt bad = Attempts.withParameters(good, "{epochs: s3cr3t}");

        failure(REJECTED, () -> launcher.start(bad))
                .contains("Validation failed for field 'epochs'")
                .doesNotContain("s3cr3t");
        failure(REJECTED, () -> launcher.start(Attempts.attempt("{model: " + "m".repeat(530_000) + "}")))
                .contains("parameters")
                .doesNotContain("mmmm");

        String handle = launcher.start(good).handle();
        assertThat(launcher.start(bad).handle()).isEqualTo(handle);
    }

    @Test
    void theRunOfAnotherDeploymentOfTheFlowIsNotTakenForOurs() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();
        launcher("parked").start(attempt);

        assertThat(launcher("work").find(attempt.key())).isEmpty();
        failure(NOT_STARTED, () -> launcher("work").start(attempt)).contains("deployment parked of the same flow");
    }

    @Test
    void aDeploymentThatIsMadeAgainKeepsItsRunsAndStartsNewOnes() throws LaunchFailure {
        String first = server.deploy("remade");
        Launcher launcher = launcher("remade");
        NewAttempt attempt = Attempts.attempt();
        String handle = launcher.start(attempt).handle();
        server.begin(attempt.key());

        server.admin("DELETE", "/api/deployments/" + first, "");
        server.deploy("remade");

        assertThat(launcher.start(attempt).handle()).isEqualTo(handle);
        assertThat(launcher.start(Attempts.attempt()).handle()).isNotEqualTo(handle);
    }

    @Test
    void aLateRunIsBlockedAndACrashIsAFailureThatHidesParameters() throws LaunchFailure {
        Launcher launcher = launcher("work");
        NewAttempt attempt = Attempts.attempt("{model: s3cr3t}");
        RemoteRun run = launcher.start(attempt);

        server.propose(attempt.key(), "{type: SCHEDULED, name: Late}");
        assertThat(awaitPhase(launcher, run, Phase.BLOCKED).message()).contains("No Prefect worker");

        server.propose(attempt.key(), "{type: CRASHED, message: 'No model s3cr3t'}");
        assertThat(awaitPhase(launcher, run, Phase.FAILED))
                .isEqualTo(new RemoteRun(
                        run.handle(),
                        Phase.FAILED,
                        "Crashed",
                        proxy.url() + "/runs/flow-run/" + run.handle(),
                        "No model ****"));
    }

    @Test
    void aRunThatHasBegunStaysActiveUntilItsWorkerConfirmsTheCancel() throws LaunchFailure {
        Launcher launcher = launcher("work");
        NewAttempt attempt = Attempts.attempt();
        RemoteRun run = launcher.start(attempt);
        server.begin(attempt.key());

        launcher.cancel(run.handle());

        assertThat(awaitPhase(launcher, run, Phase.ACTIVE).state()).isEqualTo("Cancelling");
        server.awaitStop(attempt.key());
        awaitPhase(launcher, run, Phase.CANCELLED);
    }

    @Test
    void aRunThatPrefectCancelsForLackOfASlotHasFailed() throws LaunchFailure {
        server.admin(
                "PATCH",
                "/api/deployments/" + server.deploy("limited"),
                Attempts.json("{concurrency_limit: 1, concurrency_options: {collision_strategy: CANCEL_NEW}}"));
        Launcher launcher = launcher("limited");
        NewAttempt first = Attempts.attempt();
        NewAttempt second = Attempts.attempt();
        launcher.start(first);
        RemoteRun accepted = launcher.start(second);

        server.begin(first.key());
        server.propose(second.key(), "{type: PENDING}");

        assertThat(launcher.follow(Set.of(accepted.handle()))).singleElement().satisfies(run -> {
            assertThat(run.state()).isEqualTo("Cancelled");
            assertThat(run.phase()).isEqualTo(Phase.FAILED);
            assertThat(run.message()).startsWith("Deployment concurrency");
        });
    }

    @Test
    void aFailedRunThatIsRetriedInPrefectIsNoticed(@TempDir Path folder) {
        try (World world = new World(folder)) {
            world.snowflake.create("db.s.t").refresh();
            world.configure("triggers: {t: {tables: db.s.t}}\njobs: {train: {triggers: t, %s}}"
                    .formatted(server.yaml(server.url(), "work", RealServer.PASSWORD)));
            String key = world.runs("train").get(0).key();
            server.finish(key, false);
            awaitStates(world, "train", RunState.FAILED);

            server.propose(key, "{type: SCHEDULED, name: AwaitingRetry}");
            awaitStates(world.jump(Duration.ofMinutes(1)), "train", RunState.RUNNING);

            server.finish(key, true);
            awaitStates(world, "train", RunState.SUCCEEDED);
        }
    }

    @Test
    void doctorWarnsOfAnUndeclaredParameterAndOfNoWorker() throws LaunchFailure {
        assertThat(launcher("work").check(Attempts.job("worker: {}, parameters: {model: a, epoch: 2}")))
                .satisfiesExactly(
                        warning -> assertThat(warning).startsWith("No worker"),
                        warning -> assertThat(warning).contains("no parameter epoch."));
        assertThat(proxy.calls).noneMatch(server::starts);
    }
}
