package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Recipients;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.EventData;
import dev.landed.event.GroupData;
import dev.landed.event.StoredEvent;
import dev.landed.stage.WatchList;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns alerts into messages for one subscriber that people read. Each message is an event in the outbox, stored with the
 * groups that it changes, so a restart or a retry can neither split a group nor change its key.
 *
 * <p>Alerts with one root cause are one group, which later ones join for as long as any is open. Those with no known
 * cause are a group if they are alike and open together. Only further alerts of the same tables join such a group,
 * since others may be unrelated. If they bring a cause, it becomes the group's.
 */
final class Grouping {
    private final Tx tx;
    private final WatchList watchList;
    private final Config config;
    private final Subscriber subscriber;
    private final Instant now;
    private final AlertGroups groups;
    private final Map<String, AlertGroups.Group> open = new LinkedHashMap<>();

    /** The key of the group that each table is in, by the subject of its health events. */
    private final Map<String, String> homes = new HashMap<>();

    private final List<Outbox.NewEvent> messages = new ArrayList<>();

    Grouping(Tx tx, WatchList watchList, Config config, Subscriber subscriber, Instant now) {
        this.tx = tx;
        this.watchList = watchList;
        this.config = config;
        this.subscriber = subscriber;
        this.now = now;
        groups = new AlertGroups(tx, subscriber.name());
    }

    void catchUp() {
        groups.all().forEach(group -> open.put(group.key(), group));
        homes.putAll(groups.keysByAlertSubject());
        untold().stream()
                .collect(groupingBy(OpenAlert::likeness, LinkedHashMap::new, toList()))
                .values()
                .forEach(this::place);
        List<AlertGroups.Group> ended = groups.ended();
        for (AlertGroups.Group group : ended) {
            String headline = "Recovered after " + Durations.format(Duration.between(group.since(), now)) + ": "
                    + group.headline();
            send(
                    Event.GROUP_CLOSED,
                    GroupData.brief(subscriber.name(), group.key(), group.since(), headline),
                    group.messages() + 1);
        }
        groups.remove(ended);
        new Outbox(tx).post(messages, now);
    }

    private List<OpenAlert> untold() {
        List<OpenAlert> alerts = new ArrayList<>();
        for (StoredEvent opening : new Alerts(tx).ungroupedFor(subscriber.name())) {
            EventData data = OpenAlert.dataOf(opening, watchList);
            if (Recipients.follows(subscriber, data)) {
                alerts.add(OpenAlert.of(opening, data, tx, config));
            }
        }
        return alerts;
    }

    private void place(List<OpenAlert> alike) {
        String root = alike.get(0).root();
        List<OpenAlert> news =
                alike.stream().filter(alert -> home(alert).isEmpty()).toList();
        if (root.isEmpty()) {
            alike.stream()
                    .filter(alert -> home(alert).isPresent())
                    .collect(groupingBy(alert -> home(alert).orElseThrow()))
                    .forEach(this::save);
            if (!news.isEmpty()) {
                start(news);
            }
            return;
        }
        Optional<AlertGroups.Group> ofRoot = open.values().stream()
                .filter(group -> group.root().equals(root))
                .findFirst();
        Optional<AlertGroups.Group> unexplained = alike.stream()
                .flatMap(alert -> home(alert).stream())
                .filter(group -> group.root().isEmpty())
                .findFirst();
        if (ofRoot.isPresent()) {
            save(news.isEmpty() ? ofRoot.get() : tell(ofRoot.get(), news), alike);
        } else if (unexplained.isPresent()) {
            save(tell(unexplained.get(), alike), alike);
        } else {
            start(alike);
        }
    }

    /** The group that has an alert of this table already. A table that was suspended and is now stale too is no news. */
    private Optional<AlertGroups.Group> home(OpenAlert alert) {
        return alert.ofSubject()
                ? Optional.empty()
                : Optional.ofNullable(homes.get(alert.opening().event().subject()))
                        .map(open::get);
    }

    private void start(List<OpenAlert> alerts) {
        String key = "landed-" + alerts.get(0).opening().event().id();
        GroupData message = GroupMessage.of(subscriber.name(), key, now, alerts);
        send(Event.GROUP_OPENED, message, 1);
        save(new AlertGroups.Group(key, alerts.get(0).root(), now, message.headline(), 1), alerts);
    }

    /** Sends a further message, and returns the group as it then is. */
    private AlertGroups.Group tell(AlertGroups.Group group, List<OpenAlert> news) {
        long count = group.messages() + 1;
        send(Event.GROUP_OPENED, GroupMessage.of(subscriber.name(), group.key(), group.since(), news), count);
        return new AlertGroups.Group(group.key(), news.get(0).root(), group.since(), group.headline(), count);
    }

    private void save(AlertGroups.Group group, List<OpenAlert> joining) {
        groups.save(
                group, joining.stream().map(alert -> alert.opening().position()).toList());
        open.put(group.key(), group);
        joining.forEach(alert -> homes.put(alert.opening().event().subject(), group.key()));
    }

    private void send(String type, GroupData message, long sequence) {
        Event event = new CloudEvents(config.snowflake().account()).group(type, message, sequence, now);
        messages.add(new Outbox.NewEvent(event, List.of(subscriber)));
    }
}
