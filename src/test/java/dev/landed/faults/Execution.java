package dev.landed.faults;

import dev.landed.testing.StoreReader.StoredAttempt;
import java.time.Instant;

/** One attempt of a job, as the orchestrator or the worker that did the work saw it. {@code event} is an id. */
public record Execution(String job, String event, int attempt, Instant start, Instant end, boolean succeeded) {
    /** What the store should say of it. */
    StoredAttempt asStored() {
        return new StoredAttempt(job, event, attempt, succeeded ? "succeeded" : "failed");
    }
}
