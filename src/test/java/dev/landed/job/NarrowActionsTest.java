package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.delivery.DeliveryReport;
import dev.landed.delivery.Redeliveries;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Pauses that end, and redeliveries and reruns for only some. */
class NarrowActionsTest extends WithWorkers {
    private static final String TWO = """
            triggers: {t: {tables: db.s.t}, u: {tables: db.s.t}}
            subscribers: {a: {stdout: {}, triggers: t}, b: {stdout: {}}}
            jobs:
              train: {triggers: t, worker: {}}
              score: {triggers: t, worker: {}, after: train}
            """;

    @Test
    void aPauseShowsItsReasonAndEndsByItselfAcrossARestart() {
        jobs("train: {triggers: t, worker: {}}");
        Map.of(Pauses.Kind.TRIGGER, "t", Pauses.Kind.SUBSCRIBER, "console", Pauses.Kind.JOB, "train")
                .forEach((kind, name) -> world.actions().pause(kind, name, "back\nfill", Duration.ofHours(2), "ana"));
        world.actions().rerun(id(1), List.of(), true, "ana");
        world.jump(Duration.ofHours(1));
        table.refresh();
        world.restart();

        String terms = "(back fill; ends in 1h)";
        assertThat(world.why("t").message()).contains("paused by ana 1h ago " + terms);
        assertThat(world.why("t").events().get(0).deliveries().get(0).summary()).contains(terms);
        assertThat(last("train").message()).contains(terms);
        assertThat(world.status().subscribers().get(0).pause())
                .isEqualTo(new Pauses.Pause(World.START, "ana", "back fill", World.at("11:00")));
        world.jumpTo("10:59:59");
        assertThat(world.landed()).hasSize(1);
        assertThat(claim("train")).isEmpty();

        world.jumpTo("11:00");

        assertThat(world.landed()).hasSize(3);
        assertThat(claim("train")).isPresent();
        assertThat(world.why("t").timeline())
                .filteredOn(entry -> entry.about().equals("trigger:t"))
                .containsExactly(
                        new Timeline.Entry(
                                "trigger:t", World.at("11:00"), "resume", "The pause's time was over.", null),
                        new Timeline.Entry("trigger:t", World.START, "pause", "for 2h: back fill", "ana"));
    }

    @Test
    void anEarlierPausesEndDoesNotCutALaterOneShort() {
        world.configure(TRIGGER).actions().pause(Pauses.Kind.TRIGGER, "t", "backfill", Duration.ofMinutes(5), "ana");

        assertThat(world.read().actions().pause(Pauses.Kind.TRIGGER, "t", null, null, "bo"))
                .isTrue();
        assertThat(world.actions().pause(Pauses.Kind.TRIGGER, "t", null, null, "bo"))
                .isFalse();

        assertThat(world.jump(Duration.ofHours(1)).status().triggers().get(0).pause())
                .isEqualTo(new Pauses.Pause(World.START, "ana", "backfill", null));
    }

    @Test
    void aRedeliveryKeepsToOneTrigger() {
        world.configure(TWO);
        world.sql("UPDATE deliveries SET status = 'parked' WHERE subscriber = 'b'");
        Redeliveries ofU = world.actions().redeliveries("b", "u", "ana");

        assertThat(List.of(ofU.parked(), ofU.since(World.START), ofU.latest())).containsOnly(1);

        assertThat(world.settle().events("u")).hasSize(4);
        assertThat(world.events("t")).hasSize(2);
        assertThatThrownBy(() -> ofU.one(firstOfT())).hasMessageContaining("is not an event of u");
        assertThatThrownBy(() -> world.actions().redeliveries("b", "v", "ana"))
                .hasMessageContaining("no trigger named v");
    }

    @Test
    void aRerunGoesOnlyToThoseNamedAndAPrerequisiteThatIsLeftOutCountsAsMet() {
        world.configure(TWO);

        String id = world.actions()
                .rerun(firstOfT(), List.of("a", "score"), false, "ana")
                .id();

        assertThat(world.settle().why("t").events().get(0).deliveries())
                .extracting(DeliveryReport::subscriber)
                .containsExactly("a");
        assertThat(world.runs("train")).hasSize(1);
        assertThat(claim("score").orElseThrow().event()).isEqualTo(id);
        assertThat(world.actions().redeliveries("b", "t", "ana").since(World.START))
                .isEqualTo(1);
        assertThat(world.actions().redeliveries("a", "t", "ana").since(World.START))
                .isEqualTo(2);
    }

    @Test
    void aRerunToOneThatDoesNotFollowTheTriggerMakesNoEvent() {
        String ofU = world.configure(TWO).events("u").get(0).get("id").asText();

        assertThatThrownBy(() -> world.actions().rerun(ofU, List.of("b", "train"), false, "ana"))
                .hasMessage("There is no subscriber or job of u named train. The choices are: b.");

        assertThat(world.settle().events("u")).hasSize(1);
    }

    private String firstOfT() {
        return world.events("t").get(0).get("id").asText();
    }
}
