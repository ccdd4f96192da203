package dev.landed.watch.health;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.config.Config;
import dev.landed.config.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.Incident;
import dev.landed.store.Outbox;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.table.TableName;
import dev.landed.text.Words;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Problem;
import dev.landed.trigger.Trigger;
import dev.landed.watch.poll.ScopePoller;
import dev.landed.watch.poll.ScopePollers;
import dev.landed.watch.poll.WatchList;
import dev.landed.watch.stage.Lookup;
import dev.landed.watch.stage.WatchWiring;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns each checkup's transitions into events, stored together with the incidents that they open and close. */
public final class HealthEvents {
    private static final Logger LOG = LoggerFactory.getLogger(HealthEvents.class);
    private static final int BATCH = 1_000;
    private static final int MOST_LOG_LINES = 10;

    private final Term term;
    private final ScopePollers pollers;
    private final WatchWiring wiring;
    private final Set<String> dueScopes = new LinkedHashSet<>();

    /** Reason codes that have been asked for and not yet announced. Empty text if Snowflake gave none. */
    private final Map<TableName, String> reasons = new HashMap<>();

    private @Nullable Inquiry inquiry;

    private record Inquiry(Set<TableName> tables, Lookup<Map<TableName, String>> call) {}

    public HealthEvents(Term term, ScopePollers pollers, WatchWiring wiring) {
        this.term = term;
        this.pollers = pollers;
        this.wiring = wiring;
    }

    public void check(ScopePoller recorded) {
        dueScopes.add(recorded.name());
    }

    public boolean busy() {
        return !dueScopes.isEmpty()
                || (inquiry != null && inquiry.call().result().isPresent());
    }

    /** Announces one batch of transitions. Every read so far must have been recorded. */
    public void step(WatchList watchList, Instant now) {
        collectReasons();
        dueScopes.retainAll(pollers.names());
        Optional<ScopePoller> next = pollers.all().stream()
                .filter(poller -> dueScopes.contains(poller.name()))
                .findFirst();
        if (next.isEmpty()) {
            return;
        }
        ScopePoller poller = next.get();
        List<HealthDiff.Transition> found =
                poller.unread() ? List.of() : term.read(tx -> HealthDiff.of(tx, watchList, pollers, poller));
        List<HealthDiff.Transition> batch =
                withReasons(found, watchList.config()).stream().limit(BATCH).toList();
        if (!batch.isEmpty()) {
            term.update(
                    tx -> announce(tx, batch, incident -> triggersOf(incident, watchList), watchList.config(), now));
            wiring.posted().run();
            report(batch);
        }
        if (batch.size() < BATCH) {
            dueScopes.remove(poller.name());
            reasons.keySet().removeIf(table -> poller.visible().contains(table));
        }
    }

    /** Ends the incidents of what is no longer watched, so that no alert waits for ever for their recovery. */
    public void endUnwatched(Tx tx, WatchList watchList, Instant now) {
        Set<String> scopes =
                pollers.names().stream().map(Incident::subjectOfScope).collect(toSet());
        List<HealthDiff.Transition> ends = tx.incidents().all().stream()
                .filter(incident -> incident.table()
                        .map(table -> watchList.triggersOf(table).isEmpty())
                        .orElse(!scopes.contains(incident.subject())))
                .map(old -> new Incident(old.subject(), old.problem(), old.since(), "It is no longer watched."))
                .map(incident -> new HealthDiff.Transition(incident, false, null))
                .toList();
        announce(tx, ends, incident -> formerTriggers(tx, incident, watchList.config()), watchList.config(), now);
    }

    private void collectReasons() {
        Inquiry asked = inquiry;
        if (asked != null) {
            asked.call().result().ifPresent(result -> {
                if (result.failure() != null) {
                    LOG.warn("Suspensions are announced without Snowflake's reason. {}", result.failure());
                }
                Map<TableName, String> codes = requireNonNullElse(result.answer(), Map.of());
                asked.tables().forEach(table -> reasons.put(table, codes.getOrDefault(table, "")));
                dueScopes.addAll(pollers.names());
                inquiry = null;
            });
        }
    }

    /** With a warehouse, a new suspension waits for its reason, which is asked for once. */
    private List<HealthDiff.Transition> withReasons(List<HealthDiff.Transition> transitions, Config config) {
        List<HealthDiff.Transition> ready = new ArrayList<>();
        Set<TableName> unexplained = new HashSet<>();
        for (HealthDiff.Transition transition : transitions) {
            Incident incident = transition.incident();
            if (!transition.begins()
                    || incident.problem() != Problem.SUSPENDED
                    || config.snowflake().warehouse() == null) {
                ready.add(transition);
                continue;
            }
            TableName table = incident.table().orElseThrow();
            String code = reasons.get(table);
            if (code == null) {
                unexplained.add(table);
            } else {
                Incident explained = new Incident(
                        incident.subject(), incident.problem(), incident.since(), SuspensionAdvice.of(code));
                ready.add(new HealthDiff.Transition(explained, true, transition.dataTimestamp()));
            }
        }
        if (inquiry == null && !unexplained.isEmpty()) {
            inquiry = new Inquiry(unexplained, new Lookup<>(wiring, account -> account.suspensionReasons(unexplained)));
        }
        return ready;
    }

    private static void announce(
            Tx tx,
            List<HealthDiff.Transition> transitions,
            Function<Incident, List<String>> concerned,
            Config config,
            Instant now) {
        CloudEvents cloudEvents = new CloudEvents(config.snowflake().account());
        Map<String, Cursor> counters = tx.cursors()
                .of(transitions.stream().map(one -> one.incident().subject()).collect(toSet()));
        List<Outbox.NewEvent> newEvents = new ArrayList<>();
        for (HealthDiff.Transition transition : transitions) {
            Incident incident = transition.incident();
            Cursor counter =
                    counters.getOrDefault(incident.subject(), Cursor.NONE).counted();
            counters.put(incident.subject(), counter);
            List<String> triggers = concerned.apply(incident);
            Event event = cloudEvents.health(
                    transition.begins() ? Event.UNHEALTHY : Event.RECOVERED,
                    incident,
                    transition.dataTimestamp(),
                    triggers,
                    counter.sequence(),
                    now);
            List<Subscriber> to = config.subscribers().stream()
                    .filter(subscriber -> incident.table().isPresent()
                            ? subscriber.wants(Subscriber.Kind.HEALTH, triggers)
                            : subscriber.events().contains(Subscriber.Kind.HEALTH))
                    .toList();
            newEvents.add(new Outbox.NewEvent(event, to));
        }
        tx.incidents()
                .open(transitions.stream()
                        .filter(HealthDiff.Transition::begins)
                        .map(HealthDiff.Transition::incident)
                        .toList());
        tx.incidents()
                .close(transitions.stream()
                        .filter(one -> !one.begins())
                        .map(HealthDiff.Transition::incident)
                        .toList());
        tx.cursors().save(counters);
        tx.outbox().post(newEvents, now);
    }

    private List<String> triggersOf(Incident incident, WatchList watchList) {
        return incident.table()
                .map(watchList::triggersOf)
                .orElseGet(() -> triggersOfScope(incident, watchList.config()));
    }

    /** Those that the subject's last event named, or all if retention has removed it. */
    private static List<String> formerTriggers(Tx tx, Incident incident, Config config) {
        return tx.events().ofSubject(incident.subject(), Long.MAX_VALUE, 1).stream()
                .findFirst()
                .map(last -> CloudEvents.data(last.event())
                        .get("triggers")
                        .valueStream()
                        .map(JsonNode::asText))
                .orElseGet(() -> config.triggers().stream().map(Trigger::name).sorted())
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
            LOG.warn("{} tables changed in health. landed status lists the problems.", transitions.size());
            return;
        }
        for (HealthDiff.Transition transition : transitions) {
            Incident incident = transition.incident();
            if (transition.begins()) {
                LOG.warn("{} is unhealthy. {}", incident.subject(), incident.detail());
            } else {
                LOG.info("{} is no longer {}.", incident.subject(), Words.of(incident.problem()));
            }
        }
    }
}
