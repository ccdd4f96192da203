package dev.landed.alert;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.cause.CauseReads;
import dev.landed.cause.StoredCauses;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Recipients;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.HealthData;
import dev.landed.poll.ReadRecorder;
import dev.landed.poll.ScopePoller;
import dev.landed.poll.ScopePollers;
import dev.landed.problem.Incident;
import dev.landed.problem.Incidents;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.TableName;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stage that turns each {@link HealthDiff} into events, stored together with the incidents that they open and close. */
public final class HealthEvents implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(HealthEvents.class);
    private static final int BATCH = 1_000;
    private static final int MOST_LOG_LINES = 10;

    private final Term term;
    private final Supplier<Config> planned;
    private final ScopePollers pollers;

    private final ReadRecorder recorder;
    private final SuspensionReasons reasons;
    private final Set<String> dueScopes = new LinkedHashSet<>();
    private final CauseReads causes;
    private final Runnable changed;
    private long releaseCountSeen;

    /** Runs {@code changed} whenever incidents have opened or closed. */
    public HealthEvents(
            Term term,
            Supplier<Config> planned,
            ScopePollers pollers,
            ReadRecorder recorder,
            CauseReads causes,
            Runnable changed,
            WatchWiring wiring) {
        this.planned = planned;
        this.causes = causes;
        this.changed = changed;
        this.term = term;
        this.pollers = pollers;
        this.recorder = recorder;

        reasons = new SuspensionReasons(wiring);
    }

    /** Announces one batch of transitions. */
    @Override
    public Instant step(WatchList watchList, Instant now) {
        // How long a table has been missing or quiet is read from the store, which must be up to date.
        if (recorder.busy()) {
            return now;
        }
        recorder.takeRecorded().forEach(poller -> dueScopes.add(poller.name()));
        if (reasons.collect() || releaseCountSeen != causes.releaseCount()) {
            releaseCountSeen = causes.releaseCount();
            dueScopes.addAll(pollers.names());
        }
        dueScopes.retainAll(pollers.names());
        pollers.all().stream()
                .filter(poller -> dueScopes.contains(poller.name()))
                .findFirst()
                .ifPresent(poller -> check(poller, watchList, now));
        return dueScopes.isEmpty() ? WHEN_WOKEN : now;
    }

    private void check(ScopePoller poller, WatchList watchList, Instant now) {
        Config config = planned.get();
        List<HealthDiff.Transition> found =
                poller.unread() ? List.of() : term.read(tx -> HealthDiff.of(tx, watchList, pollers, poller));
        Set<String> awaitingCause = found.stream()
                .filter(one -> one.begins() && causes.awaited(one.incident(), watchList, now))
                .map(one -> one.incident().subject())
                .collect(toSet());
        List<HealthDiff.Transition> batch = (config.snowflake().warehouse() == null ? found : reasons.explained(found))
                .stream()
                        .filter(one -> !awaitingCause.contains(one.incident().subject()))
                        .limit(BATCH)
                        .toList();
        if (!batch.isEmpty()) {
            term.update(tx -> announce(tx, batch, incident -> triggersOf(incident, watchList), config, now));
            changed.run();

            report(batch);
        }
        if (batch.size() < BATCH) {
            dueScopes.remove(poller.name());
            if (awaitingCause.isEmpty()) {
                reasons.forget(poller.visible());
            }
        }
    }

    /** Ends the incidents of what is no longer watched, so that no alert waits for ever for their recovery. */
    @Override
    public void plan(WatchList watchList, Instant now) {
        // Nothing says which tables a frozen team reads, so none counts as unwatched until its files are fixed.
        if (!planned.get().anyFrozen()) {
            term.update(tx -> endUnwatched(tx, watchList, now));
        }
    }

    private void endUnwatched(Tx tx, WatchList watchList, Instant now) {
        Set<String> scopes =
                pollers.names().stream().map(Incident::subjectOfScope).collect(toSet());
        List<HealthDiff.Transition> ends = new Incidents(tx)
                .all().stream()
                        .filter(incident -> incident.table()
                                .map(table -> watchList.triggersOf(table).isEmpty())
                                .orElse(!scopes.contains(incident.subject())))
                        .map(old -> new Incident(old.subject(), old.problem(), old.since(), "It is no longer watched."))
                        .map(incident -> new HealthDiff.Transition(incident, false, null))
                        .toList();
        announce(tx, ends, incident -> formerTriggers(tx, incident, planned.get()), planned.get(), now);
    }

    private static void announce(
            Tx tx,
            List<HealthDiff.Transition> transitions,
            Function<Incident, List<String>> concerned,
            Config config,
            Instant now) {
        CloudEvents cloudEvents = new CloudEvents(config.snowflake().account());
        List<Outbox.NewEvent> newEvents = new ArrayList<>();
        Map<TableName, RootCause> causes = config.findsCauses()
                ? new StoredCauses(tx)
                        .of(transitions.stream()
                                .flatMap(one -> one.incident().table().stream())
                                .toList())
                : Map.of();
        for (HealthDiff.Transition transition : transitions) {
            Incident incident = transition.incident();
            HealthData data = HealthData.of(
                    incident,
                    transition.dataTimestamp(),
                    concerned.apply(incident),
                    incident.table()
                            .filter(table ->
                                    transition.begins() && incident.problem().hasRootCause())
                            .map(causes::get)
                            .orElse(null),
                    incident.table().map(config.http()::linkTo).orElse(null));
            Event event = cloudEvents.health(
                    transition.begins() ? Event.UNHEALTHY : Event.RECOVERED,
                    incident.subject(),
                    data,
                    new Cursors(tx).nextSequence(incident.subject()),
                    now);
            newEvents.add(new Outbox.NewEvent(event, Recipients.of(config, data)));
        }
        new Incidents(tx)
                .open(transitions.stream()
                        .filter(HealthDiff.Transition::begins)
                        .map(HealthDiff.Transition::incident)
                        .toList());
        new Incidents(tx)
                .close(transitions.stream()
                        .filter(one -> !one.begins())
                        .map(HealthDiff.Transition::incident)
                        .toList());

        FrozenSubscribers.queueRecoveries(tx, new Outbox(tx).post(newEvents, now), config, now);
    }

    private List<String> triggersOf(Incident incident, WatchList watchList) {
        return incident.table().map(watchList::triggersOf).orElseGet(() -> triggersOfScope(incident, planned.get()));
    }

    /** Those that the subject's last event named, or all if retention has removed it. */
    private static List<String> formerTriggers(Tx tx, Incident incident, Config config) {
        return new Events(tx)
                .ofSubject(incident.subject(), Long.MAX_VALUE, 1).stream()
                        .findFirst()
                        .map(last -> ((HealthData) last.event().data()).triggers().stream())
                        .orElseGet(() ->
                                config.triggers().stream().map(Trigger::name).sorted())
                        .toList();
    }

    private List<String> triggersOfScope(Incident incident, Config config) {
        return config.triggers().stream()
                .filter(trigger -> pollers.of(trigger)
                        .anyMatch(
                                poller -> Incident.subjectOfScope(poller.name()).equals(incident.subject())))
                .map(Trigger::name)
                .sorted()
                .toList();
    }

    private static void report(List<HealthDiff.Transition> transitions) {
        if (transitions.size() > MOST_LOG_LINES) {
            LOG.warn("{} tables became unhealthy or recovered. landed status lists the problems.", transitions.size());
            return;
        }
        for (HealthDiff.Transition transition : transitions) {
            Incident incident = transition.incident();
            if (transition.begins()) {
                LogFields.ofSubject(incident.subject())
                        .warn(LOG, "{} is unhealthy. {}", incident.subject(), incident.detail());
            } else {
                LogFields.ofSubject(incident.subject())
                        .info(LOG, "{} is no longer {}.", incident.subject(), Words.of(incident.problem()));
            }
        }
    }
}
