package dev.landed.web;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of an action, which says what it acts on. {@link PrefixGuard} closes any other action to a token with a prefix. */
public interface Targeted {
    /** The triggers, subjects, subscribers and jobs that it names, with null for one that is left out. */
    Stream<@Nullable String> names();

    /** The id of an event that it acts on besides. */
    default @Nullable String eventActedOn() {
        return null;
    }
}
