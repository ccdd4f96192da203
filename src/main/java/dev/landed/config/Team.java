package dev.landed.config;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of an {@code include} entry with a prefix. They stand or fall together: a trigger must not fire while its
 * subscriber, in another file, is missing.
 *
 * @param problem what is wrong with the files as they are now, or null if nothing is
 * @param inForce their last good reading, or null if there has been none since the start
 */
public record Team(
        String prefix, @Nullable String problem, @Nullable Defined inForce) {

    public boolean owns(String name) {
        return name.startsWith(prefix);
    }

    /** Broken files cannot say which names they define, so all with the prefix stay as the store has them. */
    public boolean frozen() {
        return inForce == null;
    }

    /** The problem, after a line that says what follows from it. */
    public Optional<String> fault() {
        String consequence = frozen()
                ? "Its triggers, subscribers and jobs are frozen until its files are fixed, and lose nothing."
                : "Its last good version stays in force until its files are fixed.";
        return Optional.ofNullable(problem).map(lines -> consequence + "\n" + lines);
    }
}
