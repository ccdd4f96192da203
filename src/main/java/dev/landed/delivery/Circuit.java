package dev.landed.delivery;

import dev.landed.base.time.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Whether a subscriber's endpoint is failing, as opposed to refusing a few events.
 *
 * <pre>
 * up      -> failing   it is unreachable, or five subjects have begun to fail with no success between
 * failing -> failing   one retry at a time, as a probe, at most a minute apart
 * any     -> up        any success
 * </pre>
 *
 * While a failing endpoint still answers, it may be refusing only the events that it has seen, so the others go as usual.
 * A delivery that was already failing when another succeeded has a fault of its own, and says nothing of the endpoint.
 */
final class Circuit {
    static final Backoff PROBES = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));

    private static final int SUSPECTS_TO_OPEN = 5;

    private final RandomGenerator random;
    private final Set<String> suspects = new HashSet<>();
    private Instant lastSuccess = Instant.MIN;
    private @Nullable Instant nextProbe;
    private int probes;

    /** From when untried events may pass the probes: never if the last failure was no answer. */
    private Instant untriedFrom = Instant.MAX;

    Circuit(RandomGenerator random) {
        this.random = random;
    }

    /** When the next probe may go, if the endpoint is failing. */
    Optional<Instant> nextProbe() {
        return Optional.ofNullable(nextProbe);
    }

    boolean admitsUntried(Instant now) {
        return !now.isBefore(untriedFrom);
    }

    boolean suspects(Delivery delivery) {
        return delivery.tryingSince() == null || !delivery.tryingSince().isBefore(lastSuccess);
    }

    /** Notes a success, and says whether the endpoint was failing. */
    boolean succeeded(Instant now) {
        boolean wasFailing = nextProbe != null;
        lastSuccess = now;
        suspects.clear();
        nextProbe = null;
        probes = 0;
        return wasFailing;
    }

    void failed(Delivery delivery, Outcome outcome, Instant notBefore, Instant now) {
        untriedFrom = outcome instanceof Outcome.Failed ? notBefore : Instant.MAX;
        if (nextProbe == null && suspects(delivery)) {
            suspects.add(delivery.subject());
        }
        if (nextProbe == null && (outcome instanceof Outcome.Unreachable || suspects.size() >= SUSPECTS_TO_OPEN)) {
            probing(now);
        }
        if (nextProbe != null && notBefore.isAfter(nextProbe)) {
            nextProbe = notBefore;
        }
    }

    void probing(Instant now) {
        probes++;
        nextProbe = now.plus(PROBES.after(probes, random));
    }
}
