package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.RemoteRun.Phase;
import dev.landed.problem.Severity;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FollowedRunsTest extends WithAnOrchestrator {

    @Test
    void anUnreadableRunKeepsItsSlotAndItsLinkAndHoldsUpNoOther() {
        filled("db.s.u");
        world.configure("triggers: {t: {each: db.s.*, fire-on: refresh}}\njobs: {train: {triggers: t, concurrency: 2, "
                + AIRFLOW + "}}");
        String unreadable = world.runs("train").get(0).key();
        remote.put(unreadable, Phase.UNREADABLE);
        pass(Duration.ofMinutes(1));

        assertThat(states("train")).containsOnly(RunState.RUNNING);
        assertThat(world.runs("train")).extracting(RunReport::severity).containsExactly(Severity.PROBLEM, Severity.OK);
        assertThat(world.runs("train").get(0).url()).endsWith(unreadable);
        assertThat(world.runs("train").get(0).message()).contains("HTTP 500");
    }

    @Test
    void aRunIsReleasedOnceWhenItHasEnded() {
        jobs("train: {triggers: t, " + AIRFLOW + "}");
        pass(Duration.ofMinutes(1));
        assertThat(released).isEmpty();

        remote.replaceAll((key, phase) -> Phase.FAILED);
        pass(Duration.ofMinutes(5));

        assertThat(released).containsExactly(last("train").key());
    }

    @Test
    void parametersCarryTheIntervalAndTheLastSuccess() {
        table.alter("target_lag", "365 days");
        world.configure("""
                triggers: {t: {tables: db.s.t, timezone: Europe/Berlin, cutoff: '00:00'}}
                jobs: {train: {triggers: t, parameters: {p: '{{ interval.date }} {{ last_success.cutoff }}'}, %s}}
                """.formatted(AIRFLOW));
        remote.replaceAll((key, phase) -> Phase.SUCCEEDED);
        pass(Duration.ofMinutes(1));
        world.clock.advance(Duration.ofDays(1));
        refresh();

        assertThat(starts)
                .extracting(attempt -> attempt.parameters().path("p").asText())
                .containsExactly("2026-05-06 ", "2026-05-07 2026-05-06T22:00:00.000Z");
    }
}
