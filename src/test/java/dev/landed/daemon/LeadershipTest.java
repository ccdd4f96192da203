package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.store.Term;
import dev.landed.testing.InAWorld;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LeadershipTest extends InAWorld {
    @Test
    void aDispatcherThatIsSlowToStopIsStillClosed() throws InterruptedException {
        world.snowflake.create("db.s.t").refresh();
        world.configure("triggers: {job: {tables: [db.s.t]}}");
        world.actions().rerun(world.landed("/id").get(0), List.of(), false, "test");
        world.clock.set(Instant.now());
        SlowTransport transport = new SlowTransport();
        Leadership leadership = new Leadership(
                Term.begin(world.store(), "leader").orElseThrow(),
                world::config,
                destination -> transport,
                new SimpleMeterRegistry());
        assertThat(transport.sending).succeedsWithin(Duration.ofSeconds(30));

        leadership.stop();
        assertThat(transport.closed).isNotDone();
        transport.answer.complete(true);

        assertThat(transport.closed).succeedsWithin(Duration.ofSeconds(30));
    }

    /** It holds up the dispatcher's step until it is told to answer. */
    private static final class SlowTransport implements Transport {
        final CompletableFuture<Boolean> sending = new CompletableFuture<>();
        final CompletableFuture<Boolean> answer = new CompletableFuture<>();
        final CompletableFuture<Boolean> closed = new CompletableFuture<>();

        @Override
        public CompletableFuture<Outcome> send(Event event) {
            sending.complete(true);
            answer.join();
            return new CompletableFuture<>();
        }

        @Override
        public int concurrency() {
            return 1;
        }

        @Override
        public void close() {
            closed.complete(true);
        }
    }
}
