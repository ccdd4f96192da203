package dev.landed.alert;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.landed.config.Config;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Recipients;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.HealthData;
import dev.landed.event.ProblemData;
import dev.landed.event.StoredEvent;
import dev.landed.problem.Problem;
import dev.landed.problem.Problems;
import dev.landed.problem.RootCause;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens and closes alerts in one transaction, each together with its event. */
final class AlertChanges {
    private final Tx tx;
    private final Config config;
    private final AlertWording wording;
    private final Instant now;

    AlertChanges(Tx tx, Config config, AlertWording wording, Instant now) {
        this.tx = tx;
        this.config = config;
        this.wording = wording;
        this.now = now;
    }

    void open(List<Problem> problems) {
        List<ProblemData> data = problems.stream().map(wording::of).toList();
        List<StoredEvent> events =
                post(problems.stream().map(Problem::eventSubject).toList(), data);
        new Problems(tx)
                .markSent(IntStream.range(0, problems.size())
                        .mapToObj(i -> {
                            RootCause cause = data.get(i).cause();
                            return new Problems.Sent(
                                    problems.get(i).id(), events.get(i).position(), cause == null ? "" : cause.table());
                        })
                        .toList());
    }

    /** Removes problems that have ended, and closes the alerts among them. */
    void close(List<Problem> ended) {
        List<Problem> alerts =
                ended.stream().filter(problem -> problem.event() != null).toList();
        Map<Long, Event> openings = openings(alerts).stream().collect(toMap(StoredEvent::position, StoredEvent::event));
        wording.advice().readAhead(alerts);
        List<String> subjects = new ArrayList<>();
        List<ProblemData> data = new ArrayList<>();
        for (Problem alert : alerts) {
            Event opening = openings.get(alert.event());
            subjects.add(opening == null ? alert.eventSubject() : opening.subject());
            data.add(asOpened(alert, opening).closed(requireNonNull(alert.outcome())));
        }
        List<StoredEvent> closings = post(subjects, data);
        if (config.anyFrozen()) {
            IntStream.range(0, alerts.size()).forEach(i -> tellFrozen(alerts.get(i), closings.get(i)));
        }
        AlertGroups.leave(tx, alerts);
        new Problems(tx).remove(ended);
    }

    /** Sends the open alerts to those that follow alerts and have not had them: new subscribers, and edited ones. */
    void tellNewcomers() {
        for (Subscriber subscriber : config.subscribers()) {
            if (subscriber.events().contains(Subscriber.Kind.ALERTS)
                    && !subscriber.destination().groupsAlerts()) {
                new Outbox(tx)
                        .redeliver(
                                openings(new Problems(tx)
                                        .unheardBy(subscriber.name()).stream()
                                                .filter(alert -> wording.follows(subscriber, alert))
                                                .toList()),
                                subscriber,
                                now);
            }
        }
    }

    /** What it is about may be gone by now, so the opening event says it best. A table has newer data, though. */
    private ProblemData asOpened(Problem alert, @Nullable Event opening) {
        if (opening == null || !(opening.data() instanceof ProblemData opened)) {
            return wording.of(alert);
        }
        return opened instanceof HealthData before && wording.of(alert) instanceof HealthData after
                ? after.alsoOf(before.triggers())
                : opened;
    }

    /** A table that several teams read can recover while one of them is frozen. Its subscribers must still hear of that. */
    private void tellFrozen(Problem alert, StoredEvent closing) {
        List<String> told = new Deliveries(tx)
                .ofEvents(List.of(requireNonNull(alert.event()))).stream()
                        .map(Delivery::subscriber)
                        .filter(config::receiverFrozen)
                        .distinct()
                        .toList();
        new Outbox(tx).alsoTo(told, closing, now);
    }

    private List<StoredEvent> openings(List<Problem> alerts) {
        return new Events(tx)
                .at(alerts.stream().map(alert -> requireNonNull(alert.event())).toList());
    }

    private List<StoredEvent> post(List<String> subjects, List<ProblemData> data) {
        CloudEvents cloudEvents = new CloudEvents(config.account());
        Map<String, Cursor> counted = new HashMap<>(new Cursors(tx).of(subjects));
        List<Outbox.NewEvent> events = new ArrayList<>();
        for (int i = 0; i < subjects.size(); i++) {
            long sequence = counted.getOrDefault(subjects.get(i), Cursor.NONE).sequence() + 1;
            counted.put(subjects.get(i), new Cursor(sequence, null, null, Map.of()));
            events.add(new Outbox.NewEvent(
                    cloudEvents.alert(subjects.get(i), data.get(i), sequence, now),
                    Recipients.of(config, data.get(i))));
        }
        new Cursors(tx).save(counted);
        return new Outbox(tx).post(events, now);
    }
}
