package dev.landed.delivery;

import dev.landed.base.text.Glob;
import dev.landed.event.CatchUp;
import java.util.List;
import java.util.Set;

/**
 * Someone who receives events, through a queue of their own.
 *
 * @param triggers patterns of trigger names
 * @param team the prefix of the team whose file has it, or empty
 */
public record Subscriber(
        String name, List<String> triggers, Set<Kind> events, CatchUp catchUp, Destination destination, String team) {

    /** One that is in no team's file. */
    public Subscriber(String name, List<String> triggers, Set<Kind> events, CatchUp catchUp, Destination destination) {
        this(name, triggers, events, catchUp, destination, "");
    }

    public enum Kind {
        LANDED,
        HEALTH,
        /** The health events, and those of subjects' alerts. */
        ALERTS,
        RUNS
    }

    public boolean follows(String trigger) {
        return triggers.stream().anyMatch(pattern -> Glob.matches(pattern, trigger));
    }

    /** Whether it receives an event of this kind that concerns these triggers. */
    public boolean wants(Kind kind, List<String> concerned) {
        return events.contains(kind) && concerned.stream().anyMatch(this::follows);
    }
}
