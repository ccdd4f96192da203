package dev.landed.operator;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Redeliveries;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.LandedInterval;
import dev.landed.event.StoredEvent;
import dev.landed.explain.UnknownTrigger;
import dev.landed.job.ForceNeeded;
import dev.landed.job.Job;
import dev.landed.job.JobSnapshot;
import dev.landed.job.NewRuns;
import dev.landed.job.RunActions;
import dev.landed.job.Runs;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import dev.landed.watch.PauseExpiry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator can do. Each action is stored together with its line in the timeline. */
@Singleton
public final class Actions {
    private static final int LONGEST_REASON = 200;

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    public Actions(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /**
     * Pauses a trigger, a subscriber or a job, and says whether that changed anything. Without a length, the pause lasts
     * until it is resumed.
     */
    public boolean pause(
            Pauses.Kind kind, String name, @Nullable String reason, @Nullable Duration length, String actor) {
        Pauses.Paused what = configured(kind, name);
        if (kind == Pauses.Kind.JOB) {
            RunActions.refuseExternal(config.get().requireJob(name), "paused");
        }
        Instant now = clock.instant();
        Pauses.Pause pause = new Pauses.Pause(
                now,
                actor,
                reason == null || reason.isBlank() ? null : Phrases.oneLine(reason, LONGEST_REASON),
                length == null ? null : now.plus(length));
        return store.write(tx -> PauseExpiry.begin(tx, what, pause));
    }

    /** Resumes a trigger, a subscriber or a job, and says whether it was paused. */
    public boolean resume(Pauses.Kind kind, String name, String actor) {
        Pauses.Paused what = configured(kind, name);
        return store.write(tx -> PauseExpiry.end(tx, what, actor, clock.instant()));
    }

    /** How many intervals have ended and wait for a trigger or a job to be resumed. */
    public long intervalsHeld(Pauses.Kind kind, String name) {
        Cutoff cutoff = config.get()
                .trigger(name)
                .map(trigger -> trigger.time().cutoff())
                .orElse(null);
        if (kind == Pauses.Kind.JOB) {
            return store.read(tx -> new Runs(tx).countWaitingIntervals(name));
        }
        return kind != Pauses.Kind.TRIGGER || cutoff == null
                ? 0
                : store
                        .read(tx ->
                                new Cursors(tx).of(new Subjects(tx).states(name).keySet()))
                        .values()
                        .stream()
                        .flatMap(cursor -> Stream.ofNullable(cursor.ticksThrough()))
                        .collect(groupingBy(through -> through, counting()))
                        .entrySet()
                        .stream()
                        .mapToLong(alike -> alike.getValue()
                                * cutoff.ticksAfter(alike.getKey())
                                        .takeWhile(tick -> !tick.isAfter(clock.instant()))
                                        .count())
                        .sum();
    }

    /** Makes a new event with the versions of an old one, for these subscribers and jobs, or for all if none is named. */
    public Event rerun(String id, List<String> to, boolean force, String actor) {
        Config current = config.get();
        Instant now = clock.instant();
        return store.write(tx -> {
            StoredEvent old = new Events(tx).require(id);
            Event original = old.event();
            current.refuseIfFrozen(original.subject());
            if (!original.landed()) {
                throw new Refusal(
                        Refusal.Kind.INVALID,
                        id + " is not a landed event, so it starts no run. It can be redelivered.");
            }
            Event event = new CloudEvents(current.snowflake().account())
                    .rerun(original, new Cursors(tx).nextSequence(original.subject()), now);
            String trigger = Subject.triggerOf(event.subject());
            Interval interval = Optional.ofNullable(original.landedData().interval())
                    .map(LandedInterval::bounds)
                    .orElse(null);
            to.forEach(name -> requireReceiver(current, name, trigger));
            Predicate<String> chosen = name -> to.isEmpty() || to.contains(name);
            List<Job> jobs = current.jobsOf(trigger).stream()
                    .filter(job -> chosen.test(job.name()))
                    .toList();
            Optional<String> against = ForceNeeded.toRerun(new JobSnapshot(tx, current, now), old, jobs);
            if (against.isPresent() && !force) {
                throw new Refusal(Refusal.Kind.CONFLICT, against.get() + " To rerun it anyway, add --force.");
            }
            List<Subscriber> subscribers = current.subscribersOf(trigger).stream()
                    .filter(subscriber -> chosen.test(subscriber.name()))
                    .toList();
            StoredEvent stored =
                    new Outbox(tx).postByHand(new Outbox.NewEvent(event, subscribers, Reason.RERUN, interval), now);
            if (!to.isEmpty()) {
                new Outbox(tx).narrow(stored);
            }
            new NewRuns(tx, current, now).of(List.of(new NewRuns.Given(stored, Reason.RERUN, interval, jobs)));
            String detail = id + " as " + event.id() + (to.isEmpty() ? "" : " to " + String.join(", ", to));
            tx.timeline().add(List.of(new Timeline.Entry(event.subject(), now, "rerun", detail, actor)));
            return event;
        });
    }

    /** The ways to send stored events to a subscriber again. With a {@code trigger}, they choose only among its events. */
    public Redeliveries redeliveries(String subscriber, @Nullable String trigger, String actor) {
        Config current = config.get();
        Subscriber to = current.requireSubscriber(subscriber);
        if (trigger != null) {
            requireTrigger(current, trigger);
        }
        return new Redeliveries(store, clock, to, trigger, actor);
    }

    static void requireReceiver(Config config, String name, String trigger) {
        config.refuseIfReceiverFrozen(name);
        List<String> receivers = Stream.concat(
                        config.subscribersOf(trigger).stream().map(Subscriber::name),
                        config.jobsOf(trigger).stream().map(Job::name))
                .toList();
        if (!receivers.contains(name)) {
            throw Refusal.unknown("subscriber or job of " + trigger, name, receivers);
        }
    }

    private Pauses.Paused configured(Pauses.Kind kind, String name) {
        Config current = config.get();
        switch (kind) {
            case SUBSCRIBER -> current.requireSubscriber(name);
            case JOB -> current.requireJob(name);
            case TRIGGER -> requireTrigger(current, name);
        }
        return new Pauses.Paused(kind, name);
    }

    private void requireTrigger(Config current, String name) {
        if (current.trigger(name).isEmpty()) {
            throw store.<Refusal>read(tx -> UnknownTrigger.noTrigger(tx, current, name));
        }
    }
}
