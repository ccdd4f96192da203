package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.problem.RootCause;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code why} knows of the root cause, for something that is stale, suspended or late.
 *
 * @param message the cause, or why none is known
 * @param root null if none is known. Its path ends at a watched table
 * @param subject where the path goes on from there; null if a table was asked about
 * @param jobs where it ends
 */
public record CauseReport(
        String message, @Nullable RootCause root, @Nullable String subject, List<String> jobs) {

    /** From the root cause down to the jobs. Empty if no cause is known. */
    public List<String> steps() {
        return root == null
                ? List.of()
                : Stream.of(
                                root.path().stream(),
                                Stream.ofNullable(subject),
                                jobs.isEmpty()
                                        ? Stream.<String>empty()
                                        : Stream.of((jobs.size() == 1 ? "job " : "jobs ") + Phrases.list(jobs)))
                        .flatMap(steps -> steps)
                        .toList();
    }
}
