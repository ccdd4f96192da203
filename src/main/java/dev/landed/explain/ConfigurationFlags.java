package dev.landed.explain;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.delivery.Subscriber;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.List;

/** A trigger whose events go nowhere, and the faults that change how a trigger's rule works. */
public final class ConfigurationFlags implements FlagSource {
    private final StoreSnapshot snapshot;

    ConfigurationFlags(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public List<Flag> ofTrigger(Trigger trigger) {
        return received(trigger) ? List.of() : List.of(Flag.NO_SUBSCRIBER);
    }

    @Override
    public List<String> notes(WhyTopic topic) {
        List<String> notes = new ArrayList<>();
        if (snapshot.fault(Status.Source.CONFIGURATION, "").isPresent()) {
            notes.add("The last edit of the configuration was not fully applied. landed status says why.");
        }
        Trigger trigger = topic.trigger();
        if (trigger != null) {
            snapshot.teamFault(trigger.name()).ifPresent(fault -> notes.add(brokenTeam(fault)));
        }
        if (trigger != null && !received(trigger)) {
            notes.add("No subscriber receives the events of " + trigger.name()
                    + ". Add it to the triggers of a subscriber or a job.");
        }
        if (trigger != null && trigger.policy().fireOn() == Policy.FireOn.CHANGE) {
            snapshot.fault(Status.Source.HISTORY, "")
                    .ifPresent(fault -> notes.add(
                            "Refresh history could not answer, so a refresh that changed nothing may fire, with changed: null. "
                                    + Phrases.sentence(fault.message())));
        }
        return notes;
    }

    public static String brokenTeam(Status.Fault fault) {
        return "The files of the team " + fault.name() + " are broken. "
                + Phrases.sentence(fault.message().lines().limit(2).collect(joining(" ")));
    }

    private boolean received(Trigger trigger) {
        return !snapshot.config().jobsOf(trigger.name()).isEmpty()
                || snapshot.config().subscribers().stream()
                        .anyMatch(subscriber -> subscriber.wants(Subscriber.Kind.LANDED, List.of(trigger.name())));
    }
}
