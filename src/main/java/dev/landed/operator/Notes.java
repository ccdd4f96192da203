package dev.landed.operator;

import dev.landed.store.Delivery;
import dev.landed.store.Pauses;
import dev.landed.text.Phrases;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Problem;
import dev.landed.trigger.Trigger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Whatever stands between a refresh and a job, besides the subject's state. */
final class Notes {
    private final StoreSnapshot snapshot;
    private final Set<String> lines = new LinkedHashSet<>();
    private Severity severity = Severity.OK;

    Notes(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        snapshot.fault(Status.Source.CONFIGURATION, "")
                .ifPresent(
                        fault -> add(
                                Severity.OK,
                                "The last edit of the configuration was refused, so the one before it is in force. landed status says why."));
    }

    Notes onTables(List<TableStatus> tables) {
        for (TableStatus table : tables) {
            // The state already says that a table is not visible.
            table.incidents().stream()
                    .filter(incident -> incident.problem() != Problem.NOT_VISIBLE)
                    .forEach(incident -> add(
                            Severity.PROBLEM,
                            table.name() + ", since " + Phrases.time(incident.since()) + ": "
                                    + Phrases.sentence(incident.detail())));
        }
        return this;
    }

    Notes onTrigger(Trigger trigger) {
        if (snapshot.config().subscribersOf(trigger.name()).isEmpty()) {
            add(
                    Severity.PROBLEM,
                    "No subscriber receives the events of " + trigger.name() + ". Add it to a subscriber's triggers.");
        }
        if (trigger.policy().fireOn() == Policy.FireOn.CHANGE) {
            snapshot.fault(Status.Source.HISTORY, "")
                    .ifPresent(fault -> add(
                            Severity.OK,
                            "Refresh history could not answer, so a refresh that changed nothing may fire, with changed: null. "
                                    + Phrases.sentence(fault.message())));
        }
        return this;
    }

    void requiredByAll(Trigger trigger) {
        add(Severity.OK, "Every subject of " + trigger.name() + " requires it: landed why " + trigger.name());
    }

    /** Says, for each subscriber, what became of the newest of these events that has not reached it. */
    Notes onDeliveries(List<EventReport> newestFirst) {
        Set<String> noted = new HashSet<>();
        for (EventReport event : newestFirst) {
            for (DeliveryReport delivery : event.deliveries()) {
                if (delivery.severity() != Severity.OK && noted.add(delivery.subscriber())) {
                    add(
                            delivery.severity(),
                            "Event " + event.id() + " has not reached " + delivery.subscriber() + ": it is "
                                    + Phrases.sentence(delivery.summary()) + " " + remedy(delivery));
                }
            }
        }
        return this;
    }

    /** The advice's next step, unless that is to do nothing while a note says otherwise. */
    String nextStep(Advice advice) {
        return severity != Severity.OK && advice.nextStep().startsWith(Advice.NOTHING)
                ? "Deal with the problem above. The rule itself needs nothing."
                : advice.nextStep();
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    Severity severity() {
        return severity;
    }

    private String remedy(DeliveryReport delivery) {
        String subscriber = delivery.subscriber();
        if (delivery.status() == Delivery.Status.PARKED) {
            return "Fix the receiver, then: landed redeliver --parked --to " + subscriber;
        }
        return snapshot.pause(Pauses.Kind.SUBSCRIBER, subscriber).isPresent()
                ? "To release it: landed resume subscriber " + subscriber
                : "Fix the receiver. Landed keeps trying.";
    }

    private void add(Severity weight, String line) {
        lines.add(line.strip());
        severity = severity.orWorse(weight);
    }
}
