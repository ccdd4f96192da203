package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.Refusal;
import dev.landed.simulator.Rows;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BackfillTest extends WithDays {
    @ParameterizedTest
    @ValueSource(strings = {"", "checks: [not-null: id]"})
    void aNewJobGetsEachDayOnceThroughRestartsWhileALiveDayGoesFirst(String keys) {
        daily(keys, JOB);
        workOff("export");
        assertThat(world.backfill("orders", "2026-02-05", "2026-05-05", false, "export")
                        .intervals())
                .isEqualTo(90);

        List<String> days = new ArrayList<>(List.of(work("export", RunState.SUCCEEDED)));
        world.restart();
        afterDays(1);
        Claims.Claim live = world.claims().claim("export", "w").orElseThrow();
        assertThat(live.lastSuccess().cutoff()).as("no backfill moves it").isEqualTo("2026-05-06T22:00:00Z");
        assertThat(end(live, RunState.SUCCEEDED)).isEqualTo("2026-05-07");
        days.addAll(workOff("export"));

        assertThat(days)
                .isEqualTo(LocalDate.parse("2026-02-05")
                        .datesUntil(LocalDate.parse("2026-05-06"))
                        .map(LocalDate::toString)
                        .toList());
        assertThat(states("export")).hasSize(92).containsOnly("done");
        assertThat(world.landed("/data/reason")).as("what the subscriber got").doesNotContain("backfill");
        assertThat(world.intervals("orders"))
                .filteredOn(row -> row.day().equals("2026-03-29"))
                .singleElement()
                .matches(row -> Duration.between(row.start(), row.end()).toHours() == 23);
    }

    @Test
    void itWaitsForThePresentDataToPassItsChecks() {
        daily("checks: [not-null: id], recheck: 1m", JOB);
        workOff("export");
        table.refresh(Rows.of("id").with((Object) null));
        world.read().backfill("orders", "2026-05-01", "2026-05-02", false);

        assertThat(world.state("orders")).isEqualTo(State.CHECK_FAILED);
        assertThat(states("export")).containsExactly("owed", "owed", "-", "-", "-", "done");

        table.refresh(Rows.of("id").with(1));
        pass(2);

        assertThat(workOff("export")).containsExactly("2026-05-01", "2026-05-02");
        assertThat(told()).containsExactly("unhealthy check-failed", "recovered check-failed");
    }

    @Test
    void missingTakesOnlyWhatIsNeitherDoneNorOnItsWay() {
        daily("", JOB);
        afterDays(2);
        work("export", RunState.SUCCEEDED);
        work("export", RunState.FAILED);

        world.backfill("orders", "2026-05-05", "2026-05-08", true, "export");

        assertThat(workOff("export")).containsExactly("2026-05-08", "2026-05-05", "2026-05-07");
        assertThat(world.backfill("orders", "2026-05-05", "2026-05-08", true, "export")
                        .intervals())
                .isZero();
    }

    @Test
    void itKeepsTheBoundsThatADayHadBeforeAnEditOfTheZone() {
        daily("", JOB);
        watch("triggers: {orders: {tables: db.s.orders, cutoff: '00:00'}}\njobs: {" + JOB + "}");
        afterDays(1);

        world.backfill("orders", "2026-05-04", "2026-05-07", false);

        List<JsonNode> intervals = world.landed().stream()
                .filter(event -> event.at("/data/reason").asText().equals("backfill"))
                .map(event -> event.at("/data/interval"))
                .toList();
        assertThat(intervals)
                .map(interval -> interval.get("start").asText().substring(5, 13) + " "
                        + interval.get("end").asText().substring(5, 13))
                .containsExactly(
                        "05-04T00 05-05T00",
                        "05-05T00 05-05T22",
                        "05-05T22 05-06T22",
                        "05-06T22 05-07T00",
                        "05-07T00 05-08T00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    plain  | 2026-05-01 | 2026-05-02 | export | has no cutoff
    orders | 2026-06-01 | 2026-06-02 | export | in the future
    orders | 2026-05-07 | 2026-05-07 | export | No past interval
    orders | 2026-05-05 | 2026-05-01 | export | later than through
    orders | 2026-05-01 | 2026-05-02 | exprot | Did you mean export?
    orders | 1990-01-01 | 2026-05-02 | export | more than 10,000
    orders | 1.5.2026   | 2026-05-02 | export | must be a date
    orders | 2026-02-30 | 2026-05-02 | export | must be a date
    """)
    void aRequestThatCannotBeMetSaysWhy(String subject, String from, String through, String to, String message) {
        watch("triggers: {orders: {tables: db.s.orders, cutoff: '00:00'}, plain: {tables: db.s.orders}}\njobs: {" + JOB
                + "}");

        assertThatThrownBy(() -> world.backfill(subject, from, through, false, to))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }
}
