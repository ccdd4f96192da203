package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InterruptedHoldTest extends InAWorld {
    private static final String SUBJECT = "gold/DB.S.T0";

    @BeforeEach
    void holdManySubjects() {
        IntStream.range(0, 20).forEach(i -> snowflake.create("db.s.t" + i));
        world.configure("triggers: {gold: {each: db.s.*, fire-on: refresh}}").jump(Duration.ofMinutes(20));
    }

    @Test
    void aHoldKeepsItsAgeThroughAnOutageThatIsRecordedOnce() {
        snowflake.inject(Fault.error(630));
        assertThat(world.read().state(SUBJECT)).isEqualTo(State.UNREACHABLE);
        snowflake.heal();
        world.clock.advance(Duration.ofSeconds(1));
        world.restart();

        assertThat(world.why(SUBJECT).state()).isEqualTo(State.NEVER_REFRESHED);
        assertThat(world.why(SUBJECT).since()).isEqualTo(World.START);
        assertThat(stored(SUBJECT)).containsExactly("never-refreshed");
        assertThat(stored(Timeline.aboutScope("DB.S"))).containsExactly("readable", "unreachable");
        assertThat(world.why(SUBJECT).timeline())
                .extracting(Timeline.Entry::what)
                .containsSubsequence("never-refreshed", "unreachable", "never-refreshed");
    }

    @Test
    void aHoldKeepsItsAgeThroughAPause() {
        world.actions().pause(Pauses.Kind.TRIGGER, "gold", null, null, "test");
        assertThat(world.read().state(SUBJECT)).isEqualTo(State.PAUSED);
        world.actions().resume(Pauses.Kind.TRIGGER, "gold", "test");
        world.read();

        assertThat(world.why(SUBJECT).since()).isEqualTo(World.START);
        assertThat(stored(SUBJECT)).containsExactly("never-refreshed");
        assertThat(world.why(SUBJECT).timeline())
                .extracting(Timeline.Entry::what)
                .containsSubsequence("never-refreshed", "paused", "never-refreshed");
    }

    @Test
    void anotherHoldAfterTheOutageHasItsOwnAge() {
        snowflake.inject(Fault.error(630));
        world.read();
        snowflake.table("db.s.t0").drop();
        snowflake.heal();
        world.read();

        assertThat(world.why(SUBJECT).state()).isEqualTo(State.NOT_VISIBLE);
        assertThat(world.why(SUBJECT).since()).isEqualTo(world.clock.instant());
    }

    private List<String> stored(String about) {
        return world.store().read(tx -> tx.timeline().about(about, 100)).stream()
                .map(Timeline.Entry::what)
                .toList();
    }
}
