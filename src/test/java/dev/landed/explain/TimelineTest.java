package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.store.Timeline;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest extends Asking {
    private static final String GOLD = "triggers: {gold: {each: db.s.*, fire-on: refresh}}";

    @Test
    void landedsOwnAbsenceIsInEveryTimelineAndAQuickRestartIsNot() {
        filled("db.s.t");
        world.configure(JOB).read();
        world.clock.advance(Duration.ofSeconds(5));
        world.restart();
        assertThat(why("job").absences()).isEmpty();

        world.clock.advance(Duration.ofMinutes(2));
        world.restart();

        for (String name : List.of("job", "db.s.t")) {
            assertThat(why(name).absences())
                    .containsExactly(new Timeline.Absence(World.at("09:00:20"), World.at("09:02:20")));
            assertThat(why(name).timeline())
                    .extracting(entry -> entry.headline(name))
                    .startsWith("Landed back", "Landed away");
        }
        assertThat(why("job").timeline().get(0).detail()).isEqualTo("Nothing was read, fired or delivered for 2m.");
    }

    @Test
    void aHealthyEachTriggerDoesNotEndOnAHoldAndShowsItsReruns() {
        world.configure(GOLD).read();
        assertThat(why("gold").timeline().get(0).what()).isEqualTo("not-visible");
        filled("db.s.t");
        world.read();
        assertThat(why("gold").timeline().get(0).what()).isEqualTo("matched");

        world.read().actions().rerun(why("gold").events().get(0).id(), List.of(), false, "ana");

        assertThat(why("gold").timeline().get(0).headline("gold")).isEqualTo("rerun gold/DB.S.T");
    }

    @Test
    void redeliveringManyEventsIsOneLineThoughItTakesSeveralTransactions() {
        filled("db.s.t");
        world.configure(JOB);
        String id = why("job").events().get(0).id();
        for (int i = 0; i < 501; i++) {
            world.actions().rerun(id, List.of(), false, "ana");
        }
        world.clock.advance(Duration.ofSeconds(1));

        assertThat(world.actions().redeliveries("console", null, "ana").since(World.START))
                .isEqualTo(502);

        assertThat(why("job").timeline())
                .filteredOn(entry -> entry.what().equals("redeliver"))
                .extracting(Timeline.Entry::detail)
                .containsExactly("502 events to console");
        assertThat(why("job").stateChanges()).extracting(Timeline.Entry::what).startsWith("waiting");
    }
}
