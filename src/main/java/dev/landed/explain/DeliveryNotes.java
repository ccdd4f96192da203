package dev.landed.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.DeliveryReport;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.SubscriberProblems;
import dev.landed.delivery.Undelivered;
import dev.landed.event.Events;
import dev.landed.problem.Advice;
import dev.landed.store.Pauses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which subjects' events a subscriber's problem or pause holds up, however old they are. */
final class DeliveryNotes {
    private record Flagged(Flag flag, Undelivered.Stuck queue) {}

    private final StoreSnapshot snapshot;
    private final Map<String, List<Flagged>> bySubject = new HashMap<>();

    DeliveryNotes(StoreSnapshot snapshot) {
        this.snapshot = snapshot;
        Undelivered undelivered = new Undelivered(snapshot.tx());
        Set<String> subscribers =
                snapshot.config().subscribers().stream().map(Subscriber::name).collect(toSet());
        undelivered.parked().stream()
                .filter(queue -> subscribers.contains(queue.subscriber()))
                .forEach(queue -> add(Flag.PARKED, queue));
        for (String name : subscribers) {
            boolean paused = snapshot.pause(Pauses.Kind.SUBSCRIBER, name).isPresent();
            boolean allWait =
                    paused || SubscriberProblems.outage(snapshot, name).isPresent();
            undelivered
                    .heads(name, allWait ? 0 : 1)
                    .forEach(queue -> add(paused ? Flag.SUBSCRIBER_PAUSED : Flag.UNDELIVERED, queue));
        }
    }

    List<Flag> flags(String subject) {
        return bySubject.getOrDefault(subject, List.of()).stream()
                .map(Flagged::flag)
                .toList();
    }

    /** One note for each subscriber's parked events and one for its pending ones. Each names the oldest. */
    List<Advice> notes(WhyTopic topic) {
        return bySubject.entrySet().stream()
                .filter(subject -> topic.covers(subject.getKey()))
                .flatMap(subject -> subject.getValue().stream())
                .sorted(Comparator.comparing(Flagged::flag)
                        .thenComparingLong(one -> one.queue().event()))
                .collect(groupingBy(one -> List.of(one.flag(), one.queue().subscriber()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(this::note)
                .toList();
    }

    private Advice note(List<Flagged> oldestFirst) {
        Flag flag = oldestFirst.get(0).flag();
        Undelivered.Stuck oldest = oldestFirst.get(0).queue();
        String subscriber = oldest.subscriber();
        EventReport event = EventReport.of(snapshot, new Events(snapshot.tx()).at(List.of(oldest.event()))).stream()
                .findFirst()
                .orElse(null);
        if (event == null) {
            return new Advice(
                    "An event that cannot be read from the store has not reached " + subscriber + ".",
                    "landed status names its row.");
        }
        Delivery.Status status = flag == Flag.PARKED ? Delivery.Status.PARKED : Delivery.Status.PENDING;
        String summary = event.deliveries().stream()
                .filter(delivery -> delivery.subscriber().equals(subscriber) && delivery.status() == status)
                .map(DeliveryReport::summary)
                .findFirst()
                .orElse(Words.of(status));
        int later = oldestFirst.stream().mapToInt(one -> one.queue().events()).sum() - 1;
        String remedy = switch (flag) {
            case PARKED -> "Fix the receiver, then: landed redeliver --parked --to " + subscriber;
            case SUBSCRIBER_PAUSED -> "To release it: landed resume subscriber " + subscriber;
            default -> "Fix the receiver. Landed keeps trying.";
        };
        return new Advice(
                "An event made " + snapshot.ago(event.time()) + " has not reached " + subscriber + ". Event "
                        + event.id() + " is " + Phrases.sentence(summary)
                        + (later == 0 || flag != Flag.PARKED
                                ? ""
                                : " " + Words.count(later, "later event") + (later == 1 ? " is" : " are")
                                        + " parked too."),
                remedy);
    }

    private void add(Flag flag, Undelivered.Stuck queue) {
        bySubject.computeIfAbsent(queue.subject(), subject -> new ArrayList<>()).add(new Flagged(flag, queue));
    }
}
