package dev.landed.delivery;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends stored events to one subscriber again, with the same ids. Each way of choosing them says how many it queued. */
public final class Redeliveries {
    private static final int BATCH = 500;

    private final Store store;
    private final InstantSource clock;
    private final Subscriber to;
    private final @Nullable String trigger;
    private final String actor;

    /** @param trigger the one whose events to choose among, or null for all */
    public Redeliveries(Store store, InstantSource clock, Subscriber to, @Nullable String trigger, String actor) {
        this.store = store;
        this.clock = clock;
        this.to = to;
        this.trigger = trigger;
        this.actor = actor;
    }

    /** One event, whether or not the subscriber's routing would choose it. */
    public int one(String id) {
        return store.write(tx -> {
            StoredEvent stored = new Events(tx).require(id);
            if (!ofTrigger(stored)) {
                throw new Refusal(Refusal.Kind.INVALID, id + " is not an event of " + trigger + ".");
            }
            return queue(tx, List.of(stored));
        });
    }

    /** Every event since a time that the subscriber's routing chooses. */
    public int since(Instant time) {
        List<Long> chosen = new ArrayList<>();
        for (long after = 0; ; ) {
            long from = after;
            List<StoredEvent> page = store.read(tx -> new Events(tx).since(time, from, BATCH));
            page.stream()
                    .filter(stored -> Recipients.include(to, stored.event().data()) && ofTrigger(stored))
                    .forEach(stored -> chosen.add(stored.position()));
            if (page.size() < BATCH) {
                // A rerun that left this subscriber out is new to it, and would run its job on old versions.
                chosen.removeAll(Set.copyOf(store.read(tx -> new Deliveries(tx).meantForOthers(to.name(), chosen))));
                return queueAll(chosen);
            }
            after = page.get(BATCH - 1).position();
        }
    }

    public int parked() {
        List<Long> parked = store.read(tx -> new Deliveries(tx).parkedEvents(to.name()));
        List<Long> chosen = new ArrayList<>();
        for (int from = 0; from < parked.size(); from += BATCH) {
            List<Long> some = parked.subList(from, Math.min(parked.size(), from + BATCH));
            store.read(tx -> new Events(tx).at(some)).stream()
                    .filter(this::ofTrigger)
                    .forEach(stored -> chosen.add(stored.position()));
        }
        return queueAll(chosen);
    }

    /** The newest stored state of each subject that the subscriber follows. */
    public int latest() {
        List<Long> newest = new ArrayList<>();
        for (String subject : store.read(tx -> new Subjects(tx).names())) {
            String own = Subject.triggerOf(subject);
            if (to.wants(Subscriber.Kind.LANDED, List.of(own)) && (trigger == null || trigger.equals(own))) {
                store.read(tx -> newestState(tx, subject)).ifPresent(stored -> newest.add(stored.position()));
            }
        }
        return queueAll(newest);
    }

    /** Whether a subscriber to every kind of event, of the trigger alone, would get this one. */
    private boolean ofTrigger(StoredEvent stored) {
        return trigger == null
                || Recipients.include(
                        new Subscriber(
                                to.name(),
                                List.of(trigger),
                                EnumSet.allOf(Subscriber.Kind.class),
                                to.catchUp(),
                                to.destination()),
                        stored.event().data());
    }

    /** A rerun may name older versions than the event before it, and others an earlier interval, so those are passed over. */
    private static Optional<StoredEvent> newestState(Tx tx, String subject) {
        Optional<StoredEvent> found =
                new Events(tx).ofSubject(subject, Long.MAX_VALUE, 1).stream().findFirst();
        while (found.isPresent()
                && Set.of(Reason.RERUN, Reason.BACKFILL, Reason.RESTATED)
                        .contains(found.get().event().landedData().reason())) {
            found = new Events(tx)
                    .ofSubject(subject, found.get().position(), 1).stream().findFirst();
        }
        return found;
    }

    /** Many events get one line in the timeline of each trigger, so that they do not push out its history. */
    private int queueAll(List<Long> positions) {
        if (positions.size() <= 1) {
            return store.write(tx -> queue(tx, new Events(tx).at(positions)));
        }
        Map<String, Integer> counts = store.read(tx -> new Events(tx).countByTrigger(positions));
        Instant now = clock.instant();
        List<Timeline.Entry> lines = counts.entrySet().stream()
                .map(count -> new Timeline.Entry(
                        Timeline.aboutTrigger(count.getKey()),
                        now,
                        "redeliver",
                        Words.count(count.getValue(), "event") + " to " + to.name(),
                        actor))
                .toList();
        int queued = 0;
        for (int from = 0; from < positions.size(); from += BATCH) {
            List<Long> some = positions.subList(from, Math.min(positions.size(), from + BATCH));
            boolean first = from == 0;
            queued += store.write(tx -> {
                List<StoredEvent> events = new Events(tx).at(some);
                new Outbox(tx).redeliver(events, to, clock.instant());
                tx.timeline().add(first ? lines : List.of());
                return events.size();
            });
        }
        return queued;
    }

    private int queue(Tx tx, List<StoredEvent> events) {
        Instant now = clock.instant();
        new Outbox(tx).redeliver(events, to, now);
        tx.timeline()
                .add(events.stream()
                        .map(StoredEvent::event)
                        .map(event -> new Timeline.Entry(
                                event.subject(), now, "redeliver", event.id() + " to " + to.name(), actor))
                        .toList());
        return events.size();
    }
}
