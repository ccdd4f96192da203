package dev.landed.explain;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.config.Config;
import dev.landed.delivery.Queues;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.SubscriberProblems;
import dev.landed.explain.Status.SubscriberStatus;
import dev.landed.explain.Status.TriggerStatus;
import dev.landed.job.Job;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.trigger.State;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is happening. The answer is up to a second old, so that any number of open pages cost as much as one. */
@Singleton
public final class Overview {
    private static final int INCIDENTS_SHOWN = 100;

    private record Cached(Status status, SubjectListing listing) {}

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;
    private final Cache<Class<?>, Cached> latest = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(1))
            .executor(Runnable::run)
            .build();

    public Overview(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    public Status status() {
        return cached().status();
    }

    public SubscriberStatus subscriber(String name) {
        Config current = config.get();
        Subscriber subscriber = current.requireSubscriber(name);
        return store.read(tx -> subscriber(new StoreSnapshot(store, tx, current, clock.instant()), subscriber));
    }

    public JobStatus job(String name) {
        Config current = config.get();
        Job job = current.requireJob(name);
        return store.read(tx -> JobStatus.of(new StoreSnapshot(store, tx, current, clock.instant()), job));
    }

    public SubjectPage subjects(SubjectQuery query) {
        SubjectListing listing = cached().listing();
        return store.read(tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, config.get(), clock.instant());
            if (query.trigger() != null && !snapshot.config().frozen(query.trigger())) {
                snapshot.requireTrigger(query.trigger());
            }
            return listing.page(snapshot, query);
        });
    }

    /** Makes the next answer a new one, so that an operator sees the effect of an action. */
    public void forget() {
        latest.invalidate(Cached.class);
    }

    private Cached cached() {
        return latest.get(
                Cached.class,
                only -> store.read(tx -> {
                    StoreSnapshot snapshot = new StoreSnapshot(store, tx, config.get(), clock.instant());
                    SubjectListing listing = new SubjectListing(snapshot, null);
                    return new Cached(status(snapshot, listing), listing);
                }));
    }

    private static Status status(StoreSnapshot snapshot, SubjectListing listing) {
        List<TriggerStatus> triggers = Stream.concat(
                        snapshot.config().triggers().stream().map(trigger -> listing.status(snapshot, trigger)),
                        listing.frozen(snapshot))
                .sorted(Comparator.comparing(TriggerStatus::severity).thenComparing(TriggerStatus::name))
                .toList();
        List<SubscriberStatus> subscribers = snapshot.config().subscribers().stream()
                .map(subscriber -> subscriber(snapshot, subscriber))
                .toList();
        List<JobStatus> jobs = snapshot.config().jobs().stream()
                .map(job -> JobStatus.of(snapshot, job))
                .toList();
        Map<State, Integer> states = new EnumMap<>(State.class);
        triggers.forEach(
                trigger -> trigger.states().forEach((state, count) -> states.merge(state, count, Integer::sum)));
        Knowledge knowledge = snapshot.reads().knowledge(snapshot.reads().all());
        boolean sound = knowledge.warning() == null && snapshot.problems().isEmpty();
        List<Incident> incidents = Incident.among(snapshot.problems(), snapshot.now());
        Severity severity = Stream.of(
                        triggers.stream().map(TriggerStatus::severity),
                        subscribers.stream().map(SubscriberStatus::severity),
                        jobs.stream().map(JobStatus::severity))
                .flatMap(severities -> severities)
                .reduce(sound ? Severity.OK : Severity.PROBLEM, Severity::orWorse);
        return new Status(
                snapshot.now(),
                snapshot.config().snowflake().account(),
                severity,
                knowledge,
                ProblemReport.of(snapshot, snapshot.problems()),
                Stream.concat(
                                snapshot.problems().stream().flatMap(problem -> Status.Fault.of(problem).stream()),
                                jobs.stream().flatMap(job -> Stream.ofNullable(job.fault())))
                        .toList(),
                snapshot.reads().all(),
                states,
                Status.Count.sum(triggers.stream().flatMap(trigger -> trigger.conditions().stream())),
                triggers,
                incidents.size(),
                incidents.stream()
                        .sorted(Comparator.comparing(Incident::since))
                        .limit(INCIDENTS_SHOWN)
                        .toList(),
                subscribers,
                jobs);
    }

    private static SubscriberStatus subscriber(StoreSnapshot snapshot, Subscriber subscriber) {
        String name = subscriber.name();
        Queues.Backlog backlog = new Queues(snapshot.tx()).backlog(name);
        Status.Fault fault = SubscriberProblems.outage(snapshot, name)
                .or(() -> snapshot.problem(ProblemKind.SUBSCRIBER_FAILING, name))
                .flatMap(Status.Fault::of)
                .orElse(null);
        Pauses.Pause pause = snapshot.pause(Pauses.Kind.SUBSCRIBER, name).orElse(null);
        Severity running = pause == null ? Severity.OK : Severity.HELD;
        return new SubscriberStatus(
                name,
                subscriber.destination().describe(),
                fault != null || backlog.parked() > 0 ? Severity.PROBLEM : running,
                backlog.pending(),
                backlog.parked(),
                backlog.oldest(),
                fault,
                pause);
    }
}
