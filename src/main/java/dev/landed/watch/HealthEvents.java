package dev.landed.watch;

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
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Problem;
import dev.landed.trigger.TableName;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.Words;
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
final class HealthEvents {
    private static final Logger LOG = LoggerFactory.getLogger(HealthEvents.class);
    private static final int BATCH = 1_000;
    private static final int MOST_LOG_LINES = 10;

    private final Term term;
    private final Feeds feeds;
    private final WatchWiring wiring;
    private final Set<String> dueScopes = new LinkedHashSet<>();

    /** Reason codes that have been asked for and not yet announced. Empty text if Snowflake gave none. */
    private final Map<TableName, String> reasons = new HashMap<>();

    private @Nullable Inquiry inquiry;

    private record Inquiry(Set<TableName> tables, Call<Map<TableName, String>> call) {}

    HealthEvents(Term term, Feeds feeds, WatchWiring wiring) {
        this.term = term;
        this.feeds = feeds;
        this.wiring = wiring;
    }

    void check(Feed recorded) {
        dueScopes.add(recorded.name());
    }

    boolean busy() {
        return !dueScopes.isEmpty()
                || (inquiry != null && inquiry.call().result().isPresent());
    }

    /** Announces one batch of transitions. Every read so far must have been recorded. */
    void step(Roster roster, Instant now) {
        collectReasons();
        dueScopes.retainAll(feeds.names());
        Optional<Feed> next = feeds.all().stream()
                .filter(feed -> dueScopes.contains(feed.name()))
                .findFirst();
        if (next.isEmpty()) {
            return;
        }
        Feed feed = next.get();
        List<Checkup.Transition> found =
                feed.unread() ? List.of() : term.read(tx -> Checkup.of(tx, roster, feeds, feed));
        List<Checkup.Transition> batch =
                withReasons(found, roster.config()).stream().limit(BATCH).toList();
        if (!batch.isEmpty()) {
            term.update(tx -> announce(tx, batch, incident -> triggersOf(incident, roster), roster.config(), now));
            wiring.posted().run();
            report(batch);
        }
        if (batch.size() < BATCH) {
            dueScopes.remove(feed.name());
            reasons.keySet().removeIf(table -> feed.visible().contains(table));
        }
    }

    /** Ends the incidents of what is no longer watched, so that no alert waits for ever for their recovery. */
    void endUnwatched(Tx tx, Roster roster, Instant now) {
        Set<String> scopes =
                feeds.names().stream().map(Incident::subjectOfScope).collect(toSet());
        List<Checkup.Transition> ends = tx.incidents().all().stream()
                .filter(incident -> incident.table()
                        .map(table -> roster.triggersOf(table).isEmpty())
                        .orElse(!scopes.contains(incident.subject())))
                .map(old -> new Incident(old.subject(), old.problem(), old.since(), "It is no longer watched."))
                .map(incident -> new Checkup.Transition(incident, false, null))
                .toList();
        announce(tx, ends, incident -> formerTriggers(tx, incident, roster.config()), roster.config(), now);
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
                dueScopes.addAll(feeds.names());
                inquiry = null;
            });
        }
    }

    /** With a warehouse, a new suspension waits for its reason, which is asked for once. */
    private List<Checkup.Transition> withReasons(List<Checkup.Transition> transitions, Config config) {
        List<Checkup.Transition> ready = new ArrayList<>();
        Set<TableName> unexplained = new HashSet<>();
        for (Checkup.Transition transition : transitions) {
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
                ready.add(new Checkup.Transition(explained, true, transition.dataTimestamp()));
            }
        }
        if (inquiry == null && !unexplained.isEmpty()) {
            inquiry = new Inquiry(unexplained, new Call<>(wiring, account -> account.suspensionReasons(unexplained)));
        }
        return ready;
    }

    private static void announce(
            Tx tx,
            List<Checkup.Transition> transitions,
            Function<Incident, List<String>> concerned,
            Config config,
            Instant now) {
        CloudEvents cloudEvents = new CloudEvents(config.snowflake().account());
        Map<String, Cursor> counters = tx.cursors()
                .of(transitions.stream().map(one -> one.incident().subject()).collect(toSet()));
        List<Outbox.Letter> letters = new ArrayList<>();
        for (Checkup.Transition transition : transitions) {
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
            letters.add(new Outbox.Letter(event, to));
        }
        tx.incidents()
                .open(transitions.stream()
                        .filter(Checkup.Transition::begins)
                        .map(Checkup.Transition::incident)
                        .toList());
        tx.incidents()
                .close(transitions.stream()
                        .filter(one -> !one.begins())
                        .map(Checkup.Transition::incident)
                        .toList());
        tx.cursors().save(counters);
        tx.outbox().post(letters, now);
    }

    private List<String> triggersOf(Incident incident, Roster roster) {
        return incident.table().map(roster::triggersOf).orElseGet(() -> triggersOfScope(incident, roster.config()));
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
                .filter(trigger -> feeds.of(trigger)
                        .anyMatch(feed -> Incident.subjectOfScope(feed.name()).equals(incident.subject())))
                .map(Trigger::name)
                .sorted()
                .toList();
    }

    private static void report(List<Checkup.Transition> transitions) {
        if (transitions.size() > MOST_LOG_LINES) {
            LOG.warn("{} tables changed in health. landed status lists the problems.", transitions.size());
            return;
        }
        for (Checkup.Transition transition : transitions) {
            Incident incident = transition.incident();
            if (transition.begins()) {
                LOG.warn("{} is unhealthy. {}", incident.subject(), incident.detail());
            } else {
                LOG.info("{} is no longer {}.", incident.subject(), Words.of(incident.problem()));
            }
        }
    }
}
