package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.Refusal;
import dev.landed.daemon.Gauges;
import dev.landed.delivery.Queues;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.explain.Explanation;
import dev.landed.explain.Status;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problems;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.TableName;
import dev.landed.store.Pauses;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.State;
import dev.landed.trigger.Subjects;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManyTeamsTest extends WithWorkers {
    private static final String TYPO = "triggers: {ml-t: {tabels: db.s.own}}";
    private static final String ML_FILE = "teams/ml/a.yaml";
    private static final String MAIN =
            "include: [{path: teams/ml/*.yaml, prefix: ml-}]\nstore: {retention: 1h}\n" + TRIGGER;
    private static final String ML = """
            triggers: {ml-t: {tables: db.s.own}}
            subscribers: {ml-s: {stdout: {}, events: [landed, health, runs]}}
            jobs:
              ml-train: {triggers: ml-t, worker: {}, catch-up: all, timeout: 3d}
              ml-score: {triggers: ml-t, worker: {}, catch-up: all, after: ml-train}
            """;

    @Test
    void elevenTeamsStartReloadAndFireWhileTheTwelfthIsBroken() {
        List<String> teams =
                "abcdefghijkl".chars().mapToObj(Character::toString).toList();
        teams.forEach(team -> world.write(fileOf(team), team.equals("g") ? "triggers: [" : triggers(team, "one")));
        world.configure(teams.stream()
                .map(team -> "{path: 'teams/%1$s/*.yaml', prefix: %1$s-}".formatted(team))
                .collect(joining(", ", "include: [", "]")));
        assertThat(world.landed("/subject")).hasSize(11).doesNotContain("g-one");

        teams.stream()
                .filter(team -> !team.equals("g"))
                .forEach(team -> world.write(fileOf(team), triggers(team, "two")));
        refresh();
        assertThat(world.landed("/subject"))
                .hasSize(33)
                .filteredOn(name -> name.endsWith("-two"))
                .hasSize(22);
        assertThat(world.status().faults()).singleElement().satisfies(fault -> {
            assertThat(fault.source()).isEqualTo(Status.Source.TEAM);
            assertThat(fault.name()).isEqualTo("g-");
            assertThat(fault.since()).isEqualTo(World.START);
            assertThat(fault.message()).contains("frozen", "teams/g/a.yaml:1: is not valid YAML");
        });

        world.write(fileOf("g"), triggers("g", "one")).read();
        assertThat(world.events("g-one")).hasSize(1);
        assertThat(world.status().faults()).isEmpty();
    }

    @Test
    void whileRunningTheLastGoodVersionGoesOnFiring() {
        SimulatedTable own = filled("db.s.own");
        world.write(ML_FILE, ML).configure(MAIN).write(ML_FILE, TYPO).read();

        own.refresh();
        world.read();

        assertThat(world.runs("ml-train")).hasSize(2);
        assertThat(world.why("ml-t").notes())
                .anyMatch(note -> note.matches(".*last good version.*Did you mean tables.*"));
        assertThat(world.why("t").notes()).noneMatch(note -> note.contains("team"));
        assertThat(validity()).isZero();
        world.write(ML_FILE, ML);
        assertThat(validity()).isOne();
    }

    @Test
    void aTeamThatIsBrokenAtAStartLosesNothing() {
        SimulatedTable own = filled("db.s.own");
        world.write(ML_FILE, ML).configure(MAIN);
        world.actions().pause(Pauses.Kind.SUBSCRIBER, "ml-s", null, null, "ana");
        for (int more = 0; more < 2; more++) {
            world.read();
            own.refresh();
            world.read();
        }
        own.suspend();
        world.read();
        Claims.Claim active = start("ml-train");
        Object before = stored();

        world.write(ML_FILE, TYPO).restartFromFiles();
        pass(Duration.ofMinutes(3));
        world.jump(Duration.ofHours(25));
        pass(Duration.ofMinutes(3));

        assertThat(stored()).isEqualTo(before);
        Explanation why = world.why("ml-t");
        assertThat(why.state()).isEqualTo(State.BROKEN);
        assertThat(why.message()).startsWith("ml-t is frozen");
        assertThat(why.notes()).anyMatch(note -> note.contains("Did you mean tables?"));
        assertThat(last("ml-train").message()).isEqualTo("It waits until its team's files are fixed.");
        assertUnavailable(() -> claim("ml-train"));
        assertUnavailable(() -> report(active, RunState.SUCCEEDED));
        assertUnavailable(() -> world.runActions().cancel("ml-train", null, "ana"));
        assertUnavailable(() -> world.actions().rerun(active.event(), List.of(), false, "ana"));
        assertUnavailable(() -> world.actions().resume(Pauses.Kind.SUBSCRIBER, "ml-s", "ana"));

        world.write(ML_FILE, ML);
        pass(Duration.ofSeconds(30));
        report(active, RunState.SUCCEEDED);

        assertThat(states("ml-train")).containsExactly(RunState.SUCCEEDED, RunState.WAITING, RunState.WAITING);
        assertThat(states("ml-score")).containsExactly(RunState.WAITING);
        world.actions().resume(Pauses.Kind.SUBSCRIBER, "ml-s", "ana");
        world.read();
        // Each of the three is printed by console and by ml-s.
        assertThat(world.events("ml-t"))
                .extracting(event -> event.get("id").asText())
                .hasSize(6);
    }

    @Test
    void aWorkersLeaseStartsAfreshWhenItsTeamIsFixed() {
        filled("db.s.own");
        // Another job keeps the loop at work, so that the freeze does not pass for the daemon's absence.
        world.write(ML_FILE, ML).configure(MAIN + "jobs: {other: {triggers: t, worker: {}}}");
        Claims.Claim active = start("ml-train");
        world.write(ML_FILE, TYPO).restartFromFiles().run(Duration.ofMinutes(3), Duration.ofSeconds(5));

        world.write(ML_FILE, ML).run(Duration.ofSeconds(30), Duration.ofSeconds(5));

        assertThat(report(active, RunState.SUCCEEDED).state()).isEqualTo(RunState.SUCCEEDED);
    }

    @Test
    void aTrustedSubscriberOrJobWithAFrozenPrefixMissesNoEventOfAnotherTrigger() {
        world.write(ML_FILE, TYPO).configure("""
                include: [{path: teams/ml/*.yaml, prefix: ml-}]
                triggers: {t: {tables: db.s.t}}
                subscribers: {ml-audit: {stdout: {}}}
                jobs: {ml-shared: {triggers: [t, ml-*], worker: {}}, ml-own: {triggers: ml-*, worker: {}}}
                """);

        assertThat(world.landed("/subject")).containsExactly("t");
        assertThat(work("ml-shared", RunState.SUCCEEDED)).isEqualTo(id(1));
        assertThat(world.actions().pause(Pauses.Kind.SUBSCRIBER, "ml-audit", null, null, "ana"))
                .isTrue();
        assertUnavailable(() -> claim("ml-own"));
    }

    @Test
    void aTrustedJobsRunsForAFrozenTeamWait() {
        filled("db.s.own");
        world.write(ML_FILE, ML).configure(MAIN + "jobs: {shared: {triggers: [t, ml-*], worker: {}}}");
        world.write(ML_FILE, TYPO).restartFromFiles();

        assertThat(report(start("shared"), RunState.SUCCEEDED).subject()).isEqualTo("t");
        assertThat(claim("shared")).isEmpty();
        assertThat(world.runs("shared"))
                .anyMatch(run -> "It waits until its team's files are fixed.".equals(run.message()));

        world.write(ML_FILE, ML);
        assertThat(claim("shared")).isPresent();
    }

    @Test
    void whatAFrozenJobAwaitsOutlastsTheRetention() {
        world.write(ML_FILE, "jobs: {}")
                .configure(
                        MAIN
                                + "jobs: {first: {triggers: t, worker: {}, catch-up: all}, ml-next: {triggers: t, worker: {}, catch-up: all, after: first}}");
        refresh();
        world.write(ML_FILE, TYPO)
                .configure(MAIN + "jobs: {first: {triggers: t, worker: {}, catch-up: all}}")
                .restartFromFiles();
        work("first", RunState.SUCCEEDED);
        work("first", RunState.SUCCEEDED);
        world.jump(Duration.ofHours(2));

        world.write(ML_FILE, "jobs: {}")
                .configure(
                        MAIN
                                + "jobs: {first: {triggers: t, worker: {}, catch-up: all}, ml-next: {triggers: t, worker: {}, catch-up: all, after: first}}");
        assertThat(states("ml-next")).containsExactly(RunState.WAITING, RunState.WAITING);
    }

    @Test
    void aFrozenTeamWithALateJobIsStillExplained() {
        world.write(
                        ML_FILE,
                        "triggers: {ml-t: {tables: db.s.t, cutoff: '10:00'}}\njobs: {ml-train: {triggers: ml-t, worker: {}, deadline: 1h}}")
                .configure(MAIN)
                .jumpTo("10:01");
        refresh();
        world.jumpTo("11:00").write(ML_FILE, TYPO).restartFromFiles();

        assertThat(world.why("ml-t").notes()).anyMatch(note -> note.contains("ml-train is frozen"));
    }

    @Test
    void aTeamWhoseFilesAreMissingIsFrozenAndOneWithAnEmptyFileIsNot() {
        world.configure(MAIN);
        assertThat(world.config().frozen("ml-t")).isTrue();
        assertThat(world.status().faults())
                .singleElement()
                .matches(fault -> fault.message().contains("matches no file"));

        world.write(ML_FILE, "").read();
        assertThat(world.status().faults()).isEmpty();
    }

    @Test
    void aLaunchedAttemptOfAFrozenJobIsNotLost() {
        filled("db.s.own");
        try (Receiver airflow =
                Receiver.start().answer(request -> Reply.status(request.method().equals("POST") ? 500 : 404))) {
            String launched =
                    "triggers: {ml-t: {tables: db.s.own}}\njobs: {ml-train: {triggers: ml-t, airflow: {url: 'http://127.0.0.1:%d', dag: d, token: t}}}"
                            .formatted(airflow.port());
            world.write(ML_FILE, launched).configure(MAIN);
            assertThat(states("ml-train")).containsExactly(RunState.STARTING);

            world.write(ML_FILE, TYPO).restartFromFiles().read();

            assertThat(states("ml-train")).containsExactly(RunState.STARTING);
        }
    }

    @Test
    void aFrozenSubscriberHearsThatASharedTableRecovered() {
        String sharing = "triggers: {ml-t: {tables: db.s.t}}\nsubscribers: {ml-s: {stdout: {}, events: health}}";
        world.write(ML_FILE, sharing).configure(MAIN);
        table.suspend();
        world.read().write(ML_FILE, TYPO).restartFromFiles();

        table.resume();
        world.read();
        assertThat(world.status().incidents()).isEmpty();
        world.write(ML_FILE, sharing);

        assertThat(world.events("tables/DB.S.T"))
                .extracting(event -> event.get("type").asText())
                .containsExactly(Event.UNHEALTHY, Event.RECOVERED);
    }

    /** What the store holds of the team. */
    private Object stored() {
        return world.store()
                .read(tx -> List.of(
                        new Cursors(tx).of("ml-t"),
                        requireNonNull(new Subjects(tx).of(List.of("ml-t")).get("ml-t")),
                        new StoredTables(tx)
                                .of(List.of(TableName.parse("db.s.own")))
                                .size(),
                        new Events(tx).ofTrigger("ml-t", Long.MAX_VALUE, 10),
                        new Queues(tx).backlog("ml-s"),
                        new Runs(tx).search(new RunSearch("ml-train", null, null, null, null), 10),
                        new AwaitedRuns(tx).all(),
                        new Problems(tx)
                                .open().stream()
                                        .filter(problem -> problem.name().endsWith("OWN"))
                                        .toList()));
    }

    private double validity() {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        new Gauges(world.store(), world::config, world.clock, meters).refresh();
        return meters.get("landed.team.valid").tag("prefix", "ml-").gauge().value();
    }

    private static void assertUnavailable(Runnable request) {
        assertThatThrownBy(request::run)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.UNAVAILABLE));
    }

    private static String fileOf(String team) {
        return "teams/" + team + "/a.yaml";
    }

    private static String triggers(String team, String name) {
        return "triggers: {" + team + "-" + name + ": {tables: db.s.t}}";
    }
}
