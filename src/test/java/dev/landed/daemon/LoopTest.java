package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LoopTest {
    private static final Instant START = Instant.parse("2026-05-07T09:00:00Z");

    private final ManualClock clock = new ManualClock(START);
    private final Loop loop = new Loop("Testing", clock);

    @Test
    void sleepsUntilTheTimeThatTheStepNamesButAMinuteAtMost() {
        assertThat(loop.take(() -> START.plusSeconds(7))).hasSeconds(7);
        assertThat(loop.take(() -> START.minusSeconds(7))).isZero();
        assertThat(loop.take(() -> START.plusSeconds(3_600))).hasMinutes(1);
    }

    @Test
    void aStepThatThrowsIsTakenAgainInASecond() {
        assertThat(loop.take(() -> {
                    throw new StackOverflowError();
                }))
                .hasSeconds(1);
    }

    @Test
    void isStuckOnlyWhileOneStepHasTakenOverFiveMinutes() {
        List<Boolean> stuck = new ArrayList<>();
        loop.take(() -> {
            for (int seconds : List.of(299, 2)) {
                clock.advance(Duration.ofSeconds(seconds));
                stuck.add(loop.stuck());
            }
            return START;
        });
        stuck.add(loop.stuck());
        assertThat(stuck).containsExactly(false, true, false);
    }

    @Test
    void aWakingDuringAStepIsNotLost() throws InterruptedException {
        CountDownLatch steps = new CountDownLatch(2);
        loop.start(() -> {
            if (steps.getCount() == 2) {
                loop.wake();
            }
            steps.countDown();
            return START.plusSeconds(60);
        });
        assertThat(steps.await(30, TimeUnit.SECONDS)).isTrue();
        assertThat(loop.stop(Duration.ofSeconds(30))).isTrue();
    }
}
