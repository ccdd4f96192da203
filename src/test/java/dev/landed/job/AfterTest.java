package dev.landed.job;

import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AfterTest extends WithWorkers {
    private static final String TWO = "fast: {triggers: [t], worker: {}}, slow: {triggers: [t], worker: {}}, ";

    @Test
    void withLatestTheRunIsForTheOldestOfTheNewestSuccessesSoASlowPrerequisiteStarvesNothing() {
        jobs(TWO + "score: {triggers: [t], after: [fast, slow], worker: {}}");
        Claims.Claim slow = start("slow");
        refresh();
        refresh();
        assertThat(work("fast", SUCCEEDED)).isEqualTo(id(3));
        assertThat(states("score")).isEmpty();

        report(slow, SUCCEEDED);
        assertThat(work("score", SUCCEEDED)).isEqualTo(id(1));
        work("slow", SUCCEEDED);
        refresh();
        work("fast", SUCCEEDED);
        assertThat(world.runs("score")).extracting(RunReport::event).containsExactly(id(1), id(3));
    }

    @Test
    void neverPicksAnEventForWhichAPrerequisiteFailed() {
        jobs(TWO + "score: {triggers: [t], after: [fast, slow], worker: {}}");
        Claims.Claim slow = start("slow");
        work("fast", FAILED);
        refresh();
        work("fast", SUCCEEDED);
        report(slow, SUCCEEDED);
        assertThat(states("score")).isEmpty();

        work("slow", SUCCEEDED);
        assertThat(work("score", SUCCEEDED)).isEqualTo(id(2));
    }

    @Test
    void withAllEachEventNeedsItsOwnSuccess() {
        jobs(
                "train: {triggers: [t], catch-up: all, worker: {}}, score: {triggers: [t], catch-up: all, after: [train], worker: {}}");
        refresh();
        work("train", FAILED);
        work("train", SUCCEEDED);
        assertThat(world.runs("score")).extracting(RunReport::event).containsExactly(id(2));

        world.runActions().retry("train", id(1), true, "oncall");
        work("train", SUCCEEDED);
        assertThat(world.runs("score")).extracting(RunReport::event).containsExactly(id(2), id(1));
    }

    @Test
    void aRerunNeedsEveryPrerequisiteToSucceedForIt() {
        jobs(TWO + "score: {triggers: [t], after: [fast, slow], worker: {}}");
        Stream.of("fast", "slow", "score").forEach(job -> work(job, SUCCEEDED));
        String rerun = world.actions().rerun(id(1), List.of(), false, "oncall").id();

        work("fast", SUCCEEDED);
        assertThat(claim("score")).isEmpty();
        work("slow", SUCCEEDED);
        assertThat(work("score", SUCCEEDED)).isEqualTo(rerun);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[fast]", "[]"})
    void anEditReleasesARunThatNoLongerNeedsToWait(String after) {
        jobs(TWO + "score: {triggers: [t], after: [fast, slow], worker: {}}");
        work("fast", SUCCEEDED);
        work("slow", FAILED);

        jobs(TWO + "score: {triggers: [t], after: " + after + ", worker: {}}");

        assertThat(work("score", SUCCEEDED)).isEqualTo(id(1));
        assertThat(world.restart().runs("score")).hasSize(1);
    }
}
