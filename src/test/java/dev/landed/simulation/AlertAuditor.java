package dev.landed.simulation;

import static dev.landed.simulation.Invariant.TOLD_AND_TRULY;
import static java.util.stream.Collectors.toMap;

import dev.landed.config.Config;
import dev.landed.event.AlertData;
import dev.landed.event.Event;
import dev.landed.event.EventData;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.event.ProblemData;
import dev.landed.event.StoredEvent;
import dev.landed.explain.StoreSnapshot;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds the alerts against the list of problems, and their recoveries against what has really worked. */
final class AlertAuditor {
    /** A look every 5 s, and a wait of 30 s for a root cause. */
    private static final Duration TIME_TO_TELL = Duration.ofSeconds(45);

    private final Set<ProblemKind> witnessed;
    private final Map<List<?>, Instant> workedAt = new HashMap<>();
    private final Set<List<?>> open = new HashSet<>();
    private Map<List<?>, Instant> amissSince = Map.of();

    private long position;

    /** @param witnessed the kinds of which the simulation reports every success */
    AlertAuditor(ProblemKind... witnessed) {
        this.witnessed = Set.of(witnessed);
    }

    /** @param subject that of the alert's events */
    void worked(ProblemKind kind, String subject, String job, Instant now) {
        workedAt.put(List.of(subject, kind, job), now);
    }

    void afterStep(Tx tx) {
        for (StoredEvent stored : new Events(tx).after(position, Integer.MAX_VALUE)) {
            position = stored.position();
            Event event = stored.event();
            EventData data = event.data();
            if (data instanceof LandedData landed && !landed.checksSkipped() && landed.reason() != Reason.RERUN) {
                worked(ProblemKind.CHECK_FAILED, "triggers/" + event.subject(), "", event.time());
            } else if (data instanceof ProblemData alert) {
                told(event, alert);
            }
        }
    }

    /** For a watcher that has nothing left to do. */
    void atRest(Tx tx, Config config, Instant now) {
        afterStep(tx);
        Set<List<?>> lasting = new HashSet<>();
        Set<List<?>> amiss = new HashSet<>(open);
        for (Problem problem : new StoreSnapshot(Optional.empty(), tx, config, now).problems()) {
            List<?> key = Arrays.asList(
                    problem.eventSubject(),
                    problem.kind(),
                    problem.key().job(),
                    problem.key().cutoff());
            amiss.remove(key);
            if (problem.kind() != ProblemKind.NO_LEADER
                    && !now.isBefore(problem.since().plus(problem.kind().delay()))
                    && !open.contains(key)) {
                lasting.add(key);
            }
        }
        amiss.addAll(lasting);
        Map<List<?>, Instant> before = amissSince;
        amissSince = new HashMap<>(amiss.stream().collect(toMap(key -> key, key -> before.getOrDefault(key, now))));
        amissSince.forEach((key, since) -> TOLD_AND_TRULY.check(
                now.isBefore(since.plus(TIME_TO_TELL)),
                lasting.contains(key) ? "%s has no alert" : "%s has ended, and its alert is open",
                key));
    }

    private void told(Event event, ProblemData alert) {
        String job = alert instanceof AlertData own && own.job() != null ? own.job() : "";
        List<?> key = Arrays.asList(
                event.subject(), alert.problem(), job, alert instanceof AlertData own ? own.cutoff() : null);
        amissSince = amissSince.entrySet().stream()
                .filter(one -> !one.getKey().equals(key))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        if (alert.outcome() == null) {
            TOLD_AND_TRULY.check(open.add(key), "%s opened twice", key);
            return;
        }
        TOLD_AND_TRULY.check(open.remove(key), "%s closed, and was not open", key);
        if (alert.outcome() == ProblemOutcome.RECOVERED && witnessed.contains(alert.problem())) {
            Instant worked = workedAt.getOrDefault(key.subList(0, 3), Instant.MIN);
            TOLD_AND_TRULY.check(
                    !worked.isBefore(alert.since()), "%s recovered, and has not worked since %s", key, alert.since());
        }
    }
}
