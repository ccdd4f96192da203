package dev.landed.delivery;

import dev.landed.event.AlertData;
import dev.landed.event.DaemonData;
import dev.landed.event.EventData;
import dev.landed.event.GroupData;
import dev.landed.event.HealthData;
import dev.landed.event.LandedData;
import dev.landed.event.ProblemData;
import dev.landed.event.RunData;
import dev.landed.problem.ProblemKind;
import java.util.List;

/** Which subscribers receive an event. */
public final class Recipients {
    private Recipients() {}

    public static List<Subscriber> of(DeliveryConfig config, EventData data) {
        return config.subscribers().stream()
                .filter(subscriber -> include(subscriber, data))
                .toList();
    }

    public static boolean include(Subscriber subscriber, EventData data) {
        boolean comesInAGroup = subscriber.destination().groupsAlerts() && data instanceof ProblemData;
        return !comesInAGroup && follows(subscriber, data);
    }

    /** Whether the subscriber is to hear of this, by the event itself or in a group of alerts. */
    public static boolean follows(Subscriber subscriber, EventData data) {
        if (data instanceof HealthData health) {
            return follows(subscriber, health.problem(), "", health.triggers());
        }
        if (data instanceof AlertData alert) {
            return follows(subscriber, alert.problem(), "", List.of(alert.trigger()));
        }
        if (data instanceof DaemonData daemon) {
            return follows(subscriber, daemon.problem(), daemon.name(), List.of());
        }
        if (data instanceof GroupData group) {
            return subscriber.name().equals(group.subscriber());
        }
        if (data instanceof RunData run) {
            return subscriber.wants(Subscriber.Kind.RUNS, List.of(run.trigger()));
        }
        return subscriber.wants(Subscriber.Kind.LANDED, List.of(((LandedData) data).trigger()));
    }

    /** The same for an alert of this kind, which is about a name and concerns these triggers. */
    public static boolean follows(Subscriber subscriber, ProblemKind kind, String name, List<String> triggers) {
        if (!subscriber.events().contains(Subscriber.Kind.ALERTS)
                && !(kind.ofHealth() && subscriber.events().contains(Subscriber.Kind.HEALTH))) {
            return false;
        }
        return switch (kind.about()) {
            case SUBJECT, TABLE -> triggers.stream().anyMatch(subscriber::follows);
            // A scope that cannot be read may hide tables from any trigger.
            case SCOPE -> true;
            // A team hears only of its own files, subscribers and jobs.
            case TEAM, SUBSCRIBER, JOB -> name.startsWith(subscriber.team());
            case DAEMON -> subscriber.team().isEmpty();
        };
    }
}
