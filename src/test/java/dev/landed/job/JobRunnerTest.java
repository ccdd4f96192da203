package dev.landed.job;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static dev.landed.job.RunState.CANCELLED;
import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.LOST;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.STARTING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.RunState.SUPERSEDED;
import static dev.landed.job.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.explain.Status;
import dev.landed.problem.Problem;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the leader does with each kind of answer. The launchers' own tests show that real servers give these answers. */
class JobRunnerTest extends WithWorkers {
    private final Scripted orchestrator = new Scripted();

    private static final class Scripted implements Launcher {
        final Map<String, RemoteRun.Phase> runs = new LinkedHashMap<>();
        LaunchFailure onStart;
        LaunchFailure onRead;
        LaunchFailure onCancel;
        int requests;

        @Override
        public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
            answer(onStart);
            runs.putIfAbsent(attempt.key(), RemoteRun.Phase.ACTIVE);
            return shown(attempt.key());
        }

        @Override
        public Optional<RemoteRun> find(String key) throws LaunchFailure {
            return follow(Set.of(key)).stream().findFirst();
        }

        @Override
        public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
            answer(onRead);
            return handles.stream().filter(runs::containsKey).map(this::shown).toList();
        }

        @Override
        public void cancel(String handle) throws LaunchFailure {
            answer(onCancel);
            runs.put(handle, RemoteRun.Phase.FAILED);
        }

        @Override
        public void close() {}

        void all(RemoteRun.Phase phase) {
            runs.replaceAll((key, before) -> phase);
        }

        private RemoteRun shown(String key) {
            return new RemoteRun(
                    key,
                    runs.get(key),
                    "its word",
                    "https://airflow.test/" + key,
                    runs.get(key) == RemoteRun.Phase.BLOCKED ? "Resume it." : "");
        }

        private void answer(LaunchFailure failure) throws LaunchFailure {
            requests++;
            if (failure != null) {
                throw failure;
            }
        }
    }

    @BeforeEach
    void script() {
        world.launchers = settings -> orchestrator;
    }

    @Test
    void aRefusedStartSpendsNoAttemptAndTheRunCanBeSuperseded() {
        orchestrator.onStart = new LaunchFailure(NOT_STARTED, "There is no DAG train.");
        jobs(job("train", "train"));
        refresh();
        assertThat(states("train")).containsExactly(SUPERSEDED, WAITING);
        assertThat(last("train").message()).contains("There is no DAG train.");
        assertThat(world.restart().status().faults()).singleElement().satisfies(fault -> {
            assertThat(fault.source()).isEqualTo(Status.Source.JOB);
            assertThat(fault.since()).isEqualTo(World.START);
        });

        orchestrator.onStart = null;
        pass(Duration.ofMinutes(1));
        assertThat(orchestrator.runs).containsOnlyKeys(last("train").key());
        assertThat(last("train").key()).endsWith("-1");
        assertThat(faults()).isEmpty();
    }

    @Test
    void aRefusalOfTheRunsOwnParametersFailsItWithNoRetryAndIsNoFaultOfTheJob() {
        orchestrator.onStart = new LaunchFailure(REJECTED, "epochs is not a number.");
        jobs(job("train", "train"));

        assertThat(states("train")).containsExactly(FAILED);
        assertThat(last("train").message()).isEqualTo("epochs is not a number.");
        assertThat(faults()).isEmpty();
    }

    @Test
    void nothingIsAskedUntilARetryAfterHasPassed() {
        orchestrator.onStart = new LaunchFailure(NOT_STARTED, "HTTP 429", Duration.ofMinutes(5));
        jobs(job("train", "train"));
        orchestrator.onStart = null;
        pass(Duration.ofSeconds(290));
        assertThat(orchestrator.requests).isEqualTo(1);

        pass(Duration.ofSeconds(10));
        assertThat(states("train")).containsExactly(RUNNING);
    }

    @Test
    void anUnclearStartThatIsCancelledKeepsItsSlotUntilALookupProvesThatThereWasNone() {
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "No answer");
        jobs(job("train", "train"));
        orchestrator.onStart = new LaunchFailure(NOT_STARTED, "No connection");
        refresh();
        assertThat(states("train")).containsExactly(STARTING, WAITING);

        world.runActions().cancel("train", id(1), "oncall");
        pass(Duration.ofMinutes(1));
        assertThat(states("train")).containsExactly(STARTING, WAITING);
        pass(Duration.ofSeconds(70));
        assertThat(states("train")).containsExactly(CANCELLED, WAITING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "airflow: {url: 'http://127.0.0.1:1', dag: d, token: t}",
                "databricks: {url: 'http://127.0.0.1:1', job-id: 1, token: t}"
            })
    void aRunThatIsCancelledDuringAnOutageIsStoppedBeforeTheNextStarts(String kind) {
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "No answer");
        orchestrator.onRead = new LaunchFailure(NOT_STARTED, "HTTP 503");
        jobs("train: {triggers: t, " + kind + "}");
        String first = last("train").key();
        orchestrator.runs.put(first, RemoteRun.Phase.ACTIVE);
        refresh();

        world.runActions().cancel("train", id(1), "oncall");
        pass(Duration.ofMinutes(30));
        assertThat(states("train")).containsExactly(STARTING, WAITING);
        assertThat(faults()).containsExactly("HTTP 503");

        orchestrator.onStart = null;
        orchestrator.onRead = null;
        pass(Duration.ofMinutes(2));
        assertThat(orchestrator.runs).containsEntry(first, RemoteRun.Phase.FAILED);
        assertThat(states("train")).containsExactly(CANCELLED, RUNNING);
    }

    @Test
    void timeForWhichARunIsBlockedDoesNotCountTowardsItsTimeout() {
        jobs(job("train", "train").replace("attempts: 3", "timeout: 5m"));
        orchestrator.all(RemoteRun.Phase.BLOCKED);
        pass(Duration.ofMinutes(20));
        orchestrator.all(RemoteRun.Phase.ACTIVE);
        pass(Duration.ofMinutes(4));
        assertThat(last("train").state()).isEqualTo(RUNNING);

        pass(Duration.ofMinutes(2));
        assertThat(last("train").message()).startsWith("It was stopped at its timeout");
    }

    @Test
    void anOrchestratorOutOfReachLeavesItsRunsRunningWithAFault() {
        jobs(job("train", "train"));
        orchestrator.onRead = new LaunchFailure(NOT_STARTED, "No connection");
        pass(Duration.ofMinutes(20));
        assertThat(states("train")).containsExactly(RUNNING);
        assertThat(faults()).containsExactly("No connection");

        orchestrator.onRead = null;
        orchestrator.all(RemoteRun.Phase.SUCCEEDED);
        pass(Duration.ofMinutes(1));
        orchestrator.all(RemoteRun.Phase.FAILED);
        pass(Duration.ofMinutes(1));
        assertThat(states("train")).containsExactly(SUCCEEDED);
        assertThat(faults()).isEmpty();
    }

    @Test
    void aCancelThatIsRefusedIsAFaultAndIsSentAgain() {
        jobs(job("train", "train"));
        orchestrator.onCancel = new LaunchFailure(NOT_STARTED, "HTTP 403");
        world.runActions().cancel("train", null, "oncall");
        world.settle();
        assertThat(faults()).containsExactly("An attempt could not be cancelled. HTTP 403");

        orchestrator.onCancel = null;
        pass(Duration.ofMinutes(1));
        assertThat(states("train")).containsExactly(CANCELLED);
        assertThat(faults()).isEmpty();
    }

    @Test
    void anAttemptOfARemovedJobIsFollowedWhileItsAddressCanBeReached() {
        jobs(job("train", "train") + ", " + job("old", "shared"));
        jobs(job("renamed", "shared"));
        pass(Duration.ofSeconds(10));
        assertThat(states("train")).containsExactly(RUNNING);

        world.restart();
        orchestrator.all(RemoteRun.Phase.SUCCEEDED);
        pass(Duration.ofSeconds(10));
        assertThat(states("train")).containsExactly(LOST);
        assertThat(states("old")).containsExactly(SUCCEEDED);
    }

    @Test
    void anUnclearStartIsOnlyLookedForWhileItsJobIsPaused() {
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "HTTP 503");
        jobs(job("train", "train"));
        world.actions().pause(Pauses.Kind.JOB, "train", null, null, "ana");
        orchestrator.onStart = null;
        int before = orchestrator.requests;

        pass(Duration.ofMinutes(5));
        assertThat(orchestrator.runs).isEmpty();
        assertThat(orchestrator.requests - before).isBetween(9, 11);
        assertThat(last("train").message()).contains("only looks for it");
        assertThat(faults()).as("no start has shown that the fault is over").containsExactly("HTTP 503");

        world.actions().resume(Pauses.Kind.JOB, "train", "ana");
        world.settle();
        assertThat(states("train")).containsExactly(RUNNING);
    }

    @Test
    void anUnclearStartIsNotRepeatedOutsideItsWindowOrForARemovedJob() {
        String windowed = "triggers: {t: {tables: db.s.t, window: 09:00-09:01}}\n";
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "HTTP 503");
        world.configure(windowed + "jobs: {" + job("train", "train") + "}").jumpTo("09:01");
        orchestrator.onStart = null;
        pass(Duration.ofMinutes(2));
        assertThat(states("train")).containsExactly(STARTING);

        world.configure(TRIGGER);
        pass(Duration.ofMinutes(1));
        assertThat(orchestrator.runs).isEmpty();
        assertThat(last("train").message()).startsWith("Its job was removed while");
    }

    @Test
    void onDatabricksOnlyARepeatCanFindAnUnclearStartSoAPauseDoesNotStopIt() {
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "No answer");
        jobs("train: {triggers: t, databricks: {url: 'http://127.0.0.1:1', job-id: 1, token: t}}");
        world.actions().pause(Pauses.Kind.JOB, "train", null, null, "ana");
        orchestrator.onStart = null;
        pass(Duration.ofMinutes(1));

        assertThat(states("train")).containsExactly(RUNNING);
    }

    @Test
    void aRepeatWhoseTemplateAnEditHasSpoiltKeepsItsSlot() {
        orchestrator.onStart = new LaunchFailure(UNCLEAR, "No answer");
        jobs(job("train", "train"));
        world.configure("triggers: {t: {tables: db.s.t, labels: {a: b}}}\njobs: {"
                + job("train", "train").replace("attempts: 3", "parameters: {p: '{{ labels.a }}'}") + "}");
        pass(Duration.ofMinutes(1));

        assertThat(states("train")).containsExactly(STARTING);
        assertThat(faults()).containsExactly("The event has no value for {{ labels.a }}.");
    }

    @Test
    void renamingAJobDoesNotCutItsLongAttemptShort() {
        jobs(job("train", "train").replace("attempts: 3", "timeout: 3d"));
        world.jump(Duration.ofHours(30));
        jobs(job("renamed", "train"));
        pass(Duration.ofMinutes(1));

        assertThat(states("train")).containsExactly(RUNNING);
    }

    @Test
    void oneBlockedAttemptHoldsUpOnlyItsOwnSubject() {
        filled("db.s.u");
        filled("db.s.v");
        world.configure("triggers: {t: {each: db.s.*, fire-on: refresh}}\njobs: {"
                + job("train", "train").replace("attempts: 3", "concurrency: 2") + "}");
        RunReport blocked = world.runs("train").get(0);
        orchestrator.runs.put(blocked.key(), RemoteRun.Phase.BLOCKED);
        pass(Duration.ofMinutes(1));
        assertThat(heldUp()).containsExactly(blocked.subject());
        assertThat(world.runs("train"))
                .extracting(RunReport::severity)
                .containsExactly(Severity.PROBLEM, Severity.OK, Severity.OK);

        orchestrator.onRead = new LaunchFailure(NOT_STARTED, "No connection");
        pass(Duration.ofMinutes(1));
        assertThat(heldUp()).hasSize(3);

        orchestrator.onRead = null;
        orchestrator.all(RemoteRun.Phase.BLOCKED);
        pass(Duration.ofMinutes(1));
        assertThat(heldUp()).hasSize(3);
    }

    private List<String> heldUp() {
        return world.store().read(tx -> new JobHealth(tx, world.config(), world.clock.instant()).stuck()).stream()
                .map(Problem::name)
                .toList();
    }

    private List<String> faults() {
        return world.status().faults().stream().map(Status.Fault::message).toList();
    }

    private static String job(String name, String dag) {
        return name + ": {triggers: [t], attempts: 3, airflow: {url: 'http://127.0.0.1:1', dag: " + dag
                + ", token: t}}";
    }
}
