package dev.landed.delivery;

import java.util.Optional;

/**
 * What {@code doctor} found at a destination.
 *
 * @param detail a sentence: what stands in the way, or else how far the check went
 * @param largestEvent the most bytes that an event may have
 */
public record Reach(boolean reached, String detail, long largestEvent) {

    public static Reach of(Optional<String> problem, String otherwise) {
        return new Reach(problem.isEmpty(), problem.orElse(otherwise), Long.MAX_VALUE);
    }

    public Reach upTo(long bytes) {
        return new Reach(reached, detail, bytes);
    }
}
