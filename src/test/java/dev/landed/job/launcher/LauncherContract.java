package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static dev.landed.job.launcher.Attempts.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What every launcher must do, called directly against its real server. Requests pass through a proxy that can interfere. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LauncherContract<S extends RealServer> {
    S server;
    JsonServer proxy;
    private final List<Launcher> opened = new ArrayList<>();

    abstract S newServer(Path folder);

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        server = newServer(folder);
        proxy = new JsonServer(server::forward);
        server.start();
    }

    @BeforeEach
    void resetProxy() {
        proxy.answers = server::forward;
        proxy.calls.clear();
    }

    @AfterAll
    void stopServer() {
        opened.forEach(Launcher::close);
        proxy.close();
        server.close();
    }

    Launcher launcher(String target) {
        return open(server.yaml(proxy.url(), target, RealServer.PASSWORD));
    }

    Launcher open(String keys) {
        Launcher launcher = Attempts.launcher(keys, InstantSource.system());
        opened.add(launcher);
        return launcher;
    }

    RemoteRun awaitPhase(Launcher launcher, RemoteRun run, Phase phase) {
        return server.await("the run to be " + phase)
                .until(() -> launcher.follow(Set.of(run.handle())).get(0), now -> now.phase() == phase);
    }

    /** Steps a world, whose launchers are real, until a job's runs are in these states. */
    void awaitStates(World world, String job, RunState... states) {
        server.await("the runs of " + job)
                .untilAsserted(
                        () -> assertThat(world.jump(Duration.ofSeconds(1)).runs(job))
                                .extracting(RunReport::state)
                                .containsExactly(states));
    }

    @Test
    void startsAtOnceWithOneKeyGiveOneRun() throws Exception {
        Launcher launcher = launcher("parked");
        NewAttempt attempt = Attempts.attempt();
        assertThat(launcher.find(attempt.key())).isEmpty();

        ExecutorService threads = Executors.newCachedThreadPool();
        Set<String> handles = new HashSet<>();
        for (var start : threads.invokeAll(
                Collections.<java.util.concurrent.Callable<RemoteRun>>nCopies(5, () -> launcher.start(attempt)))) {
            handles.add(start.get().handle());
        }
        threads.shutdown();

        assertThat(handles)
                .containsExactly(launcher.find(attempt.key()).orElseThrow().handle());
        assertThat(server.keysOf(attempt.event().id())).containsExactly(attempt.key());
    }

    @Test
    void aStartWhoseAnswerIsLostIsUnclearAndCanBeFound() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        NewAttempt attempt = Attempts.attempt();
        proxy.answers = call -> {
            Response response = server.forward(call);
            return server.starts(call) && response.status() < 300 ? JsonServer.HANG_UP : response;
        };

        failure(UNCLEAR, () -> launcher.start(attempt)).contains("did not answer");

        assertThat(launcher.find(attempt.key())).isPresent();
    }

    @Test
    void manyRunsAreFollowedWithFewRequestsAndOnlyADeletedOneIsLeftOut() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        Map<String, String> keys = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            NewAttempt attempt = Attempts.attempt();
            keys.put(launcher.start(attempt).handle(), attempt.key());
        }
        String deleted = keys.keySet().iterator().next();
        server.delete(keys.get(deleted));
        proxy.calls.clear();

        assertThat(launcher.follow(keys.keySet()))
                .extracting(RemoteRun::handle)
                .hasSize(7)
                .doesNotContain(deleted);
        assertThat(proxy.calls).hasSizeLessThanOrEqualTo(3);
        launcher.cancel(deleted);
    }

    @Test
    void cancellingLeavesASuccessAsItIs() throws LaunchFailure {
        Launcher launcher = launcher("work");
        NewAttempt attempt = Attempts.attempt();
        RemoteRun run = launcher.start(attempt);
        server.finish(attempt.key(), true);
        awaitPhase(launcher, run, Phase.SUCCEEDED);

        launcher.cancel(run.handle());

        assertThat(launcher.follow(Set.of(run.handle())))
                .extracting(RemoteRun::phase)
                .containsExactly(Phase.SUCCEEDED);
        assertThat(launcher.start(attempt).phase()).isEqualTo(Phase.SUCCEEDED);
    }

    @Test
    void aMissingTargetAndAWrongPasswordStartNothingAndSayWhy() {
        failure(NOT_STARTED, () -> launcher("absent").start(Attempts.attempt())).contains("has no ", "absent");
        failure(
                        NOT_STARTED,
                        () -> open(server.yaml(proxy.url(), "work", "wrong-password"))
                                .start(Attempts.attempt()))
                .contains("refused the login")
                .doesNotContain("wrong-password");
    }

    @Test
    void aWrongPathInTheUrlIsNotTakenForADeletedRun() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        String handle = launcher.start(Attempts.attempt()).handle();
        proxy.answers = call -> server.forward(new Call(
                call.method(),
                call.url().newBuilder().setPathSegment(1, "elsewhere").build(),
                call.headers(),
                call.body()));

        failure(NOT_STARTED, () -> launcher.follow(Set.of(handle)));
    }
}
