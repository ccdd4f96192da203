package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.GroupData;
import dev.landed.event.RunKey;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.RootCause;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Turns alerts into messages for one subscriber that people read. Each message is an event in the outbox, stored with the
 * groups that it changes, so a restart or a retry can neither split a group nor change its key.
 *
 * <p>Alerts with one root cause are one group, which later ones join for as long as any is open. Those with no known
 * cause are a group if they are alike and open together. Only further alerts of the same tables, and further intervals of
 * the same subjects, join such a group, since others may be unrelated. If they bring a cause, it becomes the group's.
 */
final class Grouping {
    private final Tx tx;
    private final Config config;
    private final String subscriber;
    private final Instant now;
    private final AlertGroups groups;
    private final Map<String, AlertGroups.Group> open = new LinkedHashMap<>();

    /** The key of the group that each table has joined in this transaction. */
    private final Map<String, String> joined = new HashMap<>();

    Grouping(Tx tx, Config config, String subscriber, Instant now) {
        this.tx = tx;
        this.config = config;
        this.subscriber = subscriber;
        this.now = now;
        groups = new AlertGroups(tx, subscriber);
    }

    /** Tells of the alerts that opened after an event's position, and of the groups that have ended. Returns the new position,
     * or nothing if they must wait for a root cause. */
    OptionalLong catchUp(Subscriber follower, AlertWording wording, Predicate<Problem> awaitsCause, long after) {
        List<OpenAlert> all = groups.ungrouped(after);
        if (!all.isEmpty()) {
            groups.all().forEach(group -> open.put(group.key(), group));
        }
        List<OpenAlert> followed = all.stream()
                .filter(alert -> wording.follows(follower, alert.problem()))
                .toList();
        // A cause may have been found since it was sent, as when the first subscriber to alerts is added.
        Predicate<OpenAlert> unexplained = alert -> alert.root().isEmpty()
                && (alert.problem().kind().about() == ProblemKind.About.TABLE
                        || alert.problem().kind() == ProblemKind.HELD);
        wording.advice()
                .readAhead(followed.stream()
                        .filter(unexplained)
                        .map(OpenAlert::problem)
                        .toList());
        if (followed.stream()
                        .filter(unexplained)
                        .filter(alert -> awaitsCause.test(alert.problem()))
                        .count()
                > 0) {
            return OptionalLong.empty();
        }
        followed.stream()
                .map(alert -> unexplained.test(alert)
                        ? new OpenAlert(
                                alert.problem(),
                                wording.advice()
                                        .cause(alert.problem())
                                        .map(RootCause::table)
                                        .orElse(""),
                                alert.knownTo())
                        : alert)
                .collect(groupingBy(OpenAlert::groupingKey, LinkedHashMap::new, toList()))
                .values()
                .forEach(alike -> place(alike, wording));
        close(groups.ended(), AlertGroups.Group::outcome);
        return OptionalLong.of(all.isEmpty() ? after : all.get(all.size() - 1).event());
    }

    /** For a subscriber that was removed, so that no incident stays open at PagerDuty. */
    void closeAll() {
        close(groups.all(), group -> ProblemOutcome.REMOVED);
    }

    private void close(List<AlertGroups.Group> ended, Function<AlertGroups.Group, ProblemOutcome> outcomes) {
        for (AlertGroups.Group group : ended) {
            ProblemOutcome outcome = outcomes.apply(group);
            String headline = outcome.heading() + " after "
                    + Durations.format(Duration.between(group.since(), now).abs()) + ": " + group.headline();
            send(
                    Event.GROUP_CLOSED,
                    GroupData.brief(subscriber, group.key(), group.since(), headline, outcome),
                    group.messages() + 1);
        }
        groups.remove(ended);
    }

    private void place(List<OpenAlert> alike, AlertWording wording) {
        String root = alike.get(0).root();
        List<OpenAlert> news =
                alike.stream().filter(alert -> knownTo(alert).isEmpty()).toList();
        if (root.isEmpty()) {
            alike.stream()
                    .filter(alert -> knownTo(alert).isPresent())
                    .collect(groupingBy(alert -> knownTo(alert).orElseThrow()))
                    .forEach(this::save);
            if (!news.isEmpty()) {
                start(news, wording);
            }
            return;
        }
        Optional<AlertGroups.Group> ofRoot = open.values().stream()
                .filter(group -> group.root().equals(root))
                .findFirst();
        Optional<AlertGroups.Group> unexplained = alike.stream()
                .flatMap(alert -> knownTo(alert).stream())
                .filter(group -> group.root().isEmpty())
                .findFirst();
        if (ofRoot.isPresent()) {
            save(news.isEmpty() ? ofRoot.get() : tell(ofRoot.get(), news, wording), alike);
        } else if (unexplained.isPresent()) {
            save(tell(unexplained.get(), alike, wording), alike);
        } else {
            start(alike, wording);
        }
    }

    /** The group that knows of this already. A table that was suspended and is now stale too is no news, nor is a further late day. */
    private Optional<AlertGroups.Group> knownTo(OpenAlert alert) {
        return Optional.ofNullable(alert.knownTo())
                .or(() -> Optional.ofNullable(joined.get(alert.problem().eventSubject())))
                .map(open::get);
    }

    private void start(List<OpenAlert> alerts, AlertWording wording) {
        OpenAlert first = alerts.get(0);
        String key = "landed-a-"
                + RunKey.hash(List.of(
                        config.account(),
                        first.problem().eventSubject(),
                        first.problem().since().toString(),
                        Long.toString(first.event())));
        GroupData message = GroupMessage.of(subscriber, key, now, alerts, wording);
        send(Event.GROUP_OPENED, message, 1);
        save(new AlertGroups.Group(key, first.root(), now, message.headline(), 1, ProblemOutcome.RECOVERED), alerts);
    }

    /** Sends a further message, and returns the group as it then is. */
    private AlertGroups.Group tell(AlertGroups.Group group, List<OpenAlert> news, AlertWording wording) {
        long count = group.messages() + 1;
        send(Event.GROUP_OPENED, GroupMessage.of(subscriber, group.key(), group.since(), news, wording), count);
        return new AlertGroups.Group(
                group.key(), news.get(0).root(), group.since(), group.headline(), count, group.outcome());
    }

    private void save(AlertGroups.Group group, List<OpenAlert> joining) {
        groups.save(group, joining.stream().map(OpenAlert::event).toList());
        open.put(group.key(), group);
        joining.stream()
                .map(OpenAlert::problem)
                .filter(problem -> problem.kind().about() == ProblemKind.About.TABLE)
                .forEach(problem -> joined.put(problem.eventSubject(), group.key()));
    }

    private void send(String type, GroupData message, long sequence) {
        Event event = new CloudEvents(config.account()).group(type, message, sequence, now);
        Outbox outbox = new Outbox(tx);
        outbox.alsoTo(
                List.of(subscriber),
                outbox.post(List.of(new Outbox.NewEvent(event, List.of())), now).get(0),
                now);
    }
}
