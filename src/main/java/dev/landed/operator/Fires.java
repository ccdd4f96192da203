package dev.landed.operator;

import static java.util.Objects.requireNonNull;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.check.CheckAdvice;
import dev.landed.config.Config;
import dev.landed.explain.Explanations;
import dev.landed.explain.Name;
import dev.landed.explain.StoreSnapshot;
import dev.landed.explain.Why;
import dev.landed.explain.WhySubject;
import dev.landed.problem.Advice;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Asks the leader for an event now, and tells what became of that. Only the leader knows the present versions. */
@Singleton
public final class Fires {
    private static final Duration REFUSAL_REMEMBERED = Duration.ofMinutes(10);

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    public Fires(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    public FireReport request(String name, boolean force, String actor) {
        Name parsed = Name.parse(name);
        Config current = config.get();
        Instant now = clock.instant();
        String subject = store.read(tx -> Explanations.subject(new StoreSnapshot(store, tx, current, now), parsed))
                .name();
        return report(store.write(tx -> {
            new FireRequests(tx).forget(now.minus(current.store().retention()));
            tx.timeline().add(List.of(new Timeline.Entry(subject, now, "fire", force ? "with --force" : "", actor)));
            return new FireRequests(tx)
                    .add(subject, force, force ? shown(tx, subject, now) : Set.of(), actor, now)
                    .id();
        }));
    }

    public FireReport report(long id) {
        return store.read(tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, config.get(), clock.instant());
            FireRequests.StoredRequest request = new FireRequests(tx)
                    .withId(id)
                    .orElseThrow(() -> new Refusal(Refusal.Kind.UNKNOWN, "There is no fire request " + id + "."));
            FireRequests.Progress progress =
                    request.overdue(snapshot.now()) ? FireRequests.Progress.EXPIRED : request.progress();
            String subject = request.subject();
            String message = switch (progress) {
                case PENDING -> "The request to fire " + subject + " waits for the leader.";
                case CHECKING -> subject + " is being checked.";
                case FIRED -> "Made " + request.event() + " for " + subject + ".";
                case HELD -> held(snapshot, request, requireNonNull(request.hold()));
                case EXPIRED ->
                    subject
                            + " did not fire, and will not: no leader took up the request in time, or it is no longer watched. Look at landed status.";
            };
            return new FireReport(id, subject, request.force(), progress, request.event(), request.hold(), message);
        });
    }

    /** The holds that an operator has seen: the subject's own, and those that the last request was told of or went past. */
    private static Set<State> shown(Tx tx, String subject, Instant now) {
        Set<State> shown = EnumSet.noneOf(State.class);
        Optional.ofNullable(new Subjects(tx).of(List.of(subject)).get(subject))
                .flatMap(SubjectState::ownHold)
                .ifPresent(own -> shown.add(own.state()));
        new FireRequests(tx)
                .newest(subject)
                .filter(last ->
                        last.hold() != null && now.isBefore(last.askedAt().plus(REFUSAL_REMEMBERED)))
                .ifPresent(last -> {
                    shown.add(last.hold());
                    shown.addAll(last.forced());
                });
        shown.removeIf(state -> !FireRequest.takesForce(state));
        return shown;
    }

    private static String held(StoreSnapshot snapshot, FireRequests.StoredRequest request, State hold) {
        String name = request.subject();
        String advice = snapshot.trigger(Subject.triggerOf(name))
                .map(trigger -> trigger.subjectNamed(name))
                .flatMap(subject -> advice(snapshot, subject, hold))
                .map(found -> " " + found.message())
                .orElse("");
        return name + " did not fire, because it is held as " + Words.of(hold) + "." + advice
                + (!FireRequest.takesForce(hold)
                        ? ""
                        : request.force()
                                ? " To go past that too, repeat the command."
                                : " To fire anyway, add --force.");
    }

    /** Nothing if an earlier hold, which the request passed, is the subject's state. */
    private static Optional<Advice> advice(StoreSnapshot snapshot, Subject subject, State hold) {
        if (hold == State.CHECK_FAILED || hold == State.CHECK_ERROR) {
            return Optional.of(new CheckAdvice(snapshot, subject).advice());
        }
        return Optional.of(WhySubject.answer(snapshot, subject))
                .filter(answer -> answer.topic().state() == hold)
                .map(Why.Answer::advice);
    }
}
