package dev.landed.trigger;

import dev.landed.base.Refusal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** The part of the configuration that says what is watched. */
public interface TriggerConfig {
    /** The Snowflake account's identifier. */
    String account();

    List<Trigger> triggers();

    /** The prefixes of the teams whose files have been broken since the start. */
    List<String> frozenTeams();

    default Optional<Trigger> trigger(String name) {
        return triggers().stream()
                .filter(trigger -> trigger.name().equals(name))
                .findFirst();
    }

    /**
     * Whether a trigger, a subject, a subscriber or a job is of a frozen team. It is then missing from the configuration,
     * but was not removed, so nothing of it may be ended or deleted.
     */
    default boolean frozen(String name) {
        return frozenTeams().stream().anyMatch(name::startsWith);
    }

    default boolean anyFrozen() {
        return !frozenTeams().isEmpty();
    }

    /** Refuses a frozen name as an outage would, so that a worker keeps its job running and asks again. */
    default void refuseIfFrozen(String name) {
        frozenTeams().stream().filter(name::startsWith).findFirst().ifPresent(prefix -> {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    name + " is frozen until the files of the team " + prefix
                            + " are fixed. landed status says what is wrong with them.");
        });
    }

    /** That of a subject's trigger, or UTC if that is no longer configured. */
    default ZoneId zoneOf(String subject) {
        return trigger(Subject.triggerOf(subject))
                .map(trigger -> trigger.time().zone())
                .orElse(ZoneOffset.UTC);
    }
}
