package dev.landed.simulator;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The faults in force. The oldest one that meets a request is played. */
final class InjectedFaults {
    private final Map<Fault, Long> remaining = new LinkedHashMap<>();
    private long healings;

    synchronized void add(Fault fault) {
        if (fault.times > 0) {
            remaining.put(fault, fault.times);
        }
    }

    synchronized void heal() {
        remaining.clear();
        healings++;
        notifyAll();
    }

    /** The effect of the fault that matches this request. Only a statement has any SQL. */
    synchronized Optional<Fault.Effect> draw(Fault.Target request, String sql) {
        Optional<Fault> met = remaining.keySet().stream()
                .filter(fault -> fault.meets(request, sql))
                .findFirst();
        met.ifPresent(fault -> remaining.computeIfPresent(fault, (f, left) -> left > 1 ? left - 1 : null));
        return met.map(fault -> fault.effect);
    }

    /** Waits that long, or until the faults are healed, whichever comes first. */
    synchronized void stall(Duration length, Runnable onStalled) throws InterruptedException {
        long healed = healings;
        long end = System.nanoTime() + length.toNanos();
        onStalled.run();
        while (healed == healings && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }
}
