package dev.landed.operator;

import dev.landed.config.Config;
import dev.landed.config.Recipients;
import dev.landed.config.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.run.NewRuns;
import dev.landed.store.Outbox;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.StoredEvent;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.text.Words;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What an operator can do. Each action is stored together with its line in the timeline. */
public final class Actions {
    private static final int BATCH = 500;
    private static final int ID_LENGTH = 34;

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    public Actions(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /** Pauses a trigger, a subscriber or a job, and says whether it was running. */
    public boolean pause(Pauses.Kind kind, String name, String actor) {
        String about = about(kind, name);
        if (kind == Pauses.Kind.JOB) {
            RunActions.refuseExternal(RunActions.job(config.get(), name), "paused");
        }
        Instant now = clock.instant();
        return store.write(tx -> {
            boolean paused = tx.pauses().add(kind, name, new Pauses.Pause(now, actor));
            if (paused) {
                tx.timeline().add(List.of(new Timeline.Entry(about, now, "pause", "", actor)));
            }
            return paused;
        });
    }

    /** Resumes a trigger, a subscriber or a job, and says whether it was paused. */
    public boolean resume(Pauses.Kind kind, String name, String actor) {
        String about = about(kind, name);
        Instant now = clock.instant();
        return store.write(tx -> {
            Optional<Pauses.Pause> ended = tx.pauses().remove(kind, name);
            ended.ifPresent(pause -> {
                if (kind == Pauses.Kind.SUBSCRIBER) {
                    tx.queues().discountPause(name, Duration.between(pause.since(), now));
                }
                tx.timeline().add(List.of(new Timeline.Entry(about, now, "resume", "", actor)));
            });
            if (kind == Pauses.Kind.SUBSCRIBER) {
                tx.queues().makeDueNow(name, now);
            }
            return ended.isPresent();
        });
    }

    /** Makes a new event with the versions of an old one, for every subscriber and job of its trigger. */
    public Event rerun(String id, String actor) {
        Config current = config.get();
        Instant now = clock.instant();
        return store.write(tx -> {
            Event original = stored(tx, id).event();
            Refusal.ifFrozen(current, original.subject());
            if (!original.landed()) {
                throw new Refusal(
                        Refusal.Kind.INVALID,
                        id + " is not a landed event, so it starts no run. It can be redelivered.");
            }
            Event event = new CloudEvents(current.snowflake().account())
                    .rerun(original, tx.cursors().nextSequence(original.subject()), now);
            String trigger = Subject.triggerOf(event.subject());
            StoredEvent stored =
                    tx.outbox().postByHand(new Outbox.NewEvent(event, current.subscribersOf(trigger)), now);
            new NewRuns(tx, current, now).ofRerun(stored, current.jobsOf(trigger));
            tx.timeline()
                    .add(List.of(new Timeline.Entry(event.subject(), now, "rerun", id + " as " + event.id(), actor)));
            return event;
        });
    }

    /** Sends one stored event again, whether or not the subscriber's routing would choose it. */
    public int redeliver(String id, String subscriber, String actor) {
        Subscriber to = subscriber(subscriber);
        return store.write(tx -> queue(tx, List.of(stored(tx, id)), to, actor));
    }

    /** Sends again every event since a time that the subscriber's routing chooses, and says how many. */
    public int redeliverSince(Instant time, String subscriber, String actor) {
        Subscriber to = subscriber(subscriber);
        List<Long> chosen = new ArrayList<>();
        for (long after = 0; ; ) {
            long from = after;
            List<StoredEvent> page = store.read(tx -> tx.events().since(time, from, BATCH));
            page.stream()
                    .filter(stored -> Recipients.include(to, stored.event().data()))
                    .forEach(stored -> chosen.add(stored.position()));
            if (page.size() < BATCH) {
                return queueAll(chosen, to, actor);
            }
            after = page.get(BATCH - 1).position();
        }
    }

    /** Sends the subscriber's parked deliveries again, and says how many. */
    public int redeliverParked(String subscriber, String actor) {
        Subscriber to = subscriber(subscriber);
        return queueAll(store.read(tx -> tx.deliveries().parkedEvents(subscriber)), to, actor);
    }

    /** Sends again the newest stored state of each subject that the subscriber follows, and says how many. */
    public int redeliverLatest(String subscriber, String actor) {
        Subscriber to = subscriber(subscriber);
        List<Long> newest = new ArrayList<>();
        for (String subject : store.read(tx -> tx.subjects().names())) {
            if (to.wants(Subscriber.Kind.LANDED, List.of(Subject.triggerOf(subject)))) {
                store.read(tx -> newestState(tx, subject)).ifPresent(stored -> newest.add(stored.position()));
            }
        }
        return queueAll(newest, to, actor);
    }

    /** A rerun may name older versions than the event before it, so it is passed over. */
    private static Optional<StoredEvent> newestState(Tx tx, String subject) {
        Optional<StoredEvent> found =
                tx.events().ofSubject(subject, Long.MAX_VALUE, 1).stream().findFirst();
        while (found.isPresent() && found.get().event().landedData().reason() == Reason.RERUN) {
            found = tx.events().ofSubject(subject, found.get().position(), 1).stream()
                    .findFirst();
        }
        return found;
    }

    /** Many events get one line in the timeline of each trigger, so that they do not push out its history. */
    private int queueAll(List<Long> positions, Subscriber to, String actor) {
        if (positions.size() <= 1) {
            return store.write(tx -> queue(tx, tx.events().at(positions), to, actor));
        }
        Map<String, Integer> counts = store.read(tx -> tx.events().countByTrigger(positions));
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
                List<StoredEvent> events = tx.events().at(some);
                tx.outbox().redeliver(events, to, clock.instant());
                tx.timeline().add(first ? lines : List.of());
                return events.size();
            });
        }
        return queued;
    }

    private int queue(Tx tx, List<StoredEvent> events, Subscriber to, String actor) {
        Instant now = clock.instant();
        tx.outbox().redeliver(events, to, now);
        tx.timeline()
                .add(events.stream()
                        .map(StoredEvent::event)
                        .map(event -> new Timeline.Entry(
                                event.subject(), now, "redeliver", event.id() + " to " + to.name(), actor))
                        .toList());
        return events.size();
    }

    static StoredEvent stored(Tx tx, String id) {
        return tx.events()
                .withId(id)
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.UNKNOWN,
                        "There is no event " + id
                                + (id.length() < ID_LENGTH
                                        ? ". That id is cut short"
                                        : ". It may be older than store.retention")
                                + "; landed events lists what is kept."));
    }

    private Subscriber subscriber(String name) {
        return subscriber(config.get(), name);
    }

    static Subscriber subscriber(Config config, String name) {
        Refusal.ifFrozen(config, name);
        List<Subscriber> all = config.subscribers();
        return all.stream()
                .filter(subscriber -> subscriber.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.unknown(
                        "subscriber", name, all.stream().map(Subscriber::name).toList()));
    }

    private String about(Pauses.Kind kind, String name) {
        if (kind == Pauses.Kind.SUBSCRIBER) {
            return Timeline.aboutSubscriber(subscriber(name).name());
        }
        Config current = config.get();
        if (kind == Pauses.Kind.JOB) {
            return Timeline.aboutJob(RunActions.job(current, name).name());
        }
        if (current.triggers().stream().noneMatch(trigger -> trigger.name().equals(name))) {
            throw store.<Refusal>read(tx -> UnknownTrigger.noTrigger(tx, current, name));
        }
        return Timeline.aboutTrigger(name);
    }
}
