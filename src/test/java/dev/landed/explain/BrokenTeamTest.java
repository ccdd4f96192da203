package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.base.Refusal;
import dev.landed.job.RunState;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers while one team's file is broken. */
class BrokenTeamTest extends Asking {
    private static final String FILE = "teams/ml/a.yaml";

    @BeforeEach
    void breakTheFile() {
        Stream.of("db.s.t", "ml.gold.a", "ml.gold.b").forEach(this::filled);
        world.write(
                        FILE,
                        "triggers: {ml-gold: {each: ml.gold.*, fire-on: refresh}}\njobs: {ml-train: {triggers: ml-gold, worker: {}}}")
                .configure("include: [{path: teams/ml/*.yaml, prefix: ml-}]\n" + JOB)
                .write(FILE, "triggers: [")
                .read();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ml-gold", "ml-gold/ml.gold.a", "ml-train"})
    void whileRunningAllThatIsTheTeamsSaysToFixIt(String name) {
        assertThat(why(name).severity()).isEqualTo(Severity.PROBLEM);
        assertThat(why(name).nextStep()).startsWith("Fix the files");
        assertThat(why("job").severity()).isEqualTo(Severity.OK);
    }

    @Test
    void afterARestartTheCountsAgreeWithTheList() {
        world.restartFromFiles();
        SubjectPage listed = overview().subjects(SubjectQuery.first(10));

        assertThat(listed.total()).isEqualTo(3);
        assertThat(overview().status().states()).isEqualTo(Map.of(State.BROKEN, 2, State.WAITING, 1));
        assertThat(overview().status().triggers())
                .extracting(Status.TriggerStatus::name, Status.TriggerStatus::perTable)
                .containsExactly(tuple("ml-gold", true), tuple("job", false));
        assertThat(listed.subjects().get(0).problems()).containsExactly(ProblemKind.TEAM_BROKEN);
    }

    @Test
    void afterARestartItsTableIsNotTakenForAMisspelling() {
        world.restartFromFiles();

        assertRefused(
                () -> why("ml.gold.a"),
                Refusal.Kind.UNAVAILABLE,
                "ML.GOLD.A was watched before",
                "team ml- are frozen");
    }

    @Test
    void afterARestartItsFailuresCannotBeDismissed() {
        world.work("ml-train", RunState.FAILED, "");
        world.restartFromFiles();

        assertThat(world.listed())
                .filteredOn(problem -> problem.kind() == ProblemKind.JOB_FAILED)
                .singleElement()
                .matches(problem -> !problem.dismissible());
    }
}
