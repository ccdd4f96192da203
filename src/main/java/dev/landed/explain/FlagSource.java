package dev.landed.explain;

import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;

/**
 * One kind of thing that bears on subjects besides their states. A source is made for each snapshot and asked about
 * every subject, so it reads the store when it is made, and not for each flag. {@link Flags} lists the sources.
 */
interface FlagSource {
    /** The flags that all of a trigger's subjects have. */
    default List<Flag> ofTrigger(Trigger trigger) {
        return List.of();
    }

    /** The flags that this subject has besides. */
    default List<Flag> ofSubject(String subject) {
        return List.of();
    }

    /** What {@code why} says of it: whole sentences, each with its remedy. */
    default List<String> notes(WhyTopic topic) {
        return List.of();
    }

    /** The remedy of its first note, if that is what to do next when the rule itself needs nothing. */
    default Optional<String> nextStep(WhyTopic topic) {
        return Optional.empty();
    }
}
