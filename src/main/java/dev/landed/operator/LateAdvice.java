package dev.landed.operator;

import dev.landed.store.StoredEvent;
import dev.landed.text.Words;
import dev.landed.time.WallClock;
import dev.landed.trigger.MissedDeadline;
import dev.landed.trigger.Subject;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Puts a missed deadline into words. */
final class LateAdvice {
    private LateAdvice() {}

    static String message(StoreSnapshot snapshot, MissedDeadline missed) {
        ZoneId zone = snapshot.trigger(Subject.triggerOf(missed.subject()))
                .map(trigger -> trigger.time().zone())
                .orElse(ZoneOffset.UTC);
        return (missed.job() == null
                        ? missed.subject() + " is late"
                        : "Job " + missed.job() + " is late for " + missed.subject())
                + ": the cutoff of " + WallClock.format(missed.tick(), zone) + " had no "
                + (missed.job() == null ? "event" : "succeeded run") + " by " + WallClock.format(missed.dueAt(), zone)
                + " (" + snapshot.ago(missed.dueAt()) + ").";
    }

    /** How far the work for that tick has come, and where to look. */
    static String ofJob(StoreSnapshot snapshot, MissedDeadline missed, String job) {
        Optional<StoredEvent> event = snapshot.tx().events().newestForTick(missed.subject(), missed.tick());
        if (event.isEmpty()) {
            return "It has had no event to run for.";
        }
        return snapshot.tx()
                .runs()
                .find(job, event.get().event().id())
                .map(run -> "The state of its run is " + Words.of(run.state()) + ". For the details: landed runs --job "
                        + job)
                .orElse(
                        "The event was made, but the job has no run for it. The jobs that it comes after must succeed first: see landed runs");
    }
}
