package dev.landed.alert;

import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Recipients;
import dev.landed.delivery.Subscriber;
import dev.landed.event.AlertData;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.HealthData;
import dev.landed.event.StoredEvent;
import dev.landed.problem.Incident;
import dev.landed.stage.WatchList;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Opens and closes alerts in one transaction, each together with its event. */
final class AlertChanges {
    private final Tx tx;
    private final WatchList watchList;
    private final Config config;
    private final Instant now;
    private final CloudEvents cloudEvents;

    AlertChanges(Tx tx, WatchList watchList, Config config, Instant now) {
        this.tx = tx;
        this.watchList = watchList;
        this.now = now;
        this.config = config;
        cloudEvents = new CloudEvents(config.snowflake().account());
    }

    void open(List<Trouble> troubles) {
        AlertAdvice advice = new AlertAdvice(tx, config, now);
        List<Alerts.Alert> opened = new ArrayList<>();
        for (Trouble trouble : troubles) {
            Optional<StoredEvent> event = trouble instanceof Trouble.OfSubject ofSubject
                    ? announce(ofSubject, advice)
                    : Optional.of(healthEvent(((Trouble.OfTable) trouble).incident()));
            event.ifPresent(stored -> opened.add(new Alerts.Alert(trouble.key(), trouble.since(), stored.position())));
        }
        new Alerts(tx).save(opened);
    }

    void close(List<Alerts.Alert> alerts) {
        List<Long> openings = alerts.stream()
                .map(Alerts.Alert::event)
                .filter(Objects::nonNull)
                .toList();
        for (StoredEvent opening : new Events(tx).at(openings)) {
            if (opening.event().data() instanceof AlertData data) {
                post(Event.ALERT_CLOSED, data.recovered());
            }
        }
        new Alerts(tx).remove(alerts.stream().map(Alerts.Alert::key).toList());
    }

    /** Sends the open alerts to those that follow alerts and have not had them: new subscribers, and edited ones. */
    void tellNewcomers() {
        for (Subscriber subscriber : config.subscribers()) {
            if (subscriber.events().contains(Subscriber.Kind.ALERTS)
                    && !subscriber.destination().groupsAlerts()) {
                List<StoredEvent> unheard = new Alerts(tx)
                        .unheardBy(subscriber.name()).stream()
                                .filter(stored -> Recipients.include(subscriber, OpenAlert.dataOf(stored, watchList)))
                                .toList();
                new Outbox(tx).redeliver(unheard, subscriber, now);
            }
        }
    }

    private Optional<StoredEvent> announce(Trouble.OfSubject trouble, AlertAdvice advice) {
        if (trouble.sign() == Trouble.OfSubject.Sign.OF_TEAM) {
            return advice.onTeam(trouble.subject()).map(data -> post(Event.ALERT_OPENED, data));
        }
        MissedDeadline missed = trouble.missed();
        Subject subject = watchList.subject(trouble.subject()).orElseThrow();
        if (missed == null) {
            return advice.on(subject, trouble.problem(), trouble.job(), trouble.since())
                    .map(data -> post(Event.ALERT_OPENED, data));
        }
        new MissedDeadlines(tx).markTold(List.of(missed));
        return Optional.of(post(Event.ALERT_OPENED, advice.onLate(subject, missed)));
    }

    private StoredEvent post(String type, AlertData data) {
        Event event = cloudEvents.alert(type, data, new Cursors(tx).nextSequence(data.eventSubject()), now);
        return new Outbox(tx)
                .post(List.of(new Outbox.NewEvent(event, Recipients.of(config, data))), now)
                .get(0);
    }

    /** If retention removed an incident's event before anyone followed alerts, it is made again, for newcomers alone. */
    private StoredEvent healthEvent(Incident incident) {
        Optional<StoredEvent> kept = new Events(tx).beginningOf(incident.subject(), incident.problem(), Long.MAX_VALUE);
        if (kept.isPresent()) {
            return kept.get();
        }
        HealthData data = HealthData.of(
                incident,
                null,
                incident.table().map(watchList::triggersOf).orElse(List.of()),
                null,
                incident.table().map(config.http()::linkTo).orElse(null));
        Event event = cloudEvents.health(
                Event.UNHEALTHY, incident.subject(), data, new Cursors(tx).nextSequence(incident.subject()), now);
        return new Outbox(tx)
                .post(List.of(new Outbox.NewEvent(event, List.of())), now)
                .get(0);
    }
}
