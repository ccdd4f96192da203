package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.text.Words;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.DeliveryReport;
import dev.landed.event.Event;
import dev.landed.event.EventData;
import dev.landed.event.LandedData;
import dev.landed.event.StoredEvent;
import dev.landed.job.ForceNeeded;
import dev.landed.job.Run;
import dev.landed.job.RunReport;
import dev.landed.job.Runs;
import dev.landed.problem.ProblemOutcome;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored event, and where each of its deliveries and runs stands.
 *
 * @param position its place in the store's order
 * @param reason a landed event's reason, the problem of a health event or an alert, or how a run ended
 * @param day a landed event's interval in words, in the trigger's zone
 * @param rerunNeedsForce why a rerun would be refused without {@code force}, or null if it would not
 * @param cloudEvent the event as subscribers receive it
 */
public record EventReport(
        long position,
        String id,
        String type,
        String subject,
        Instant time,
        String reason,
        @Nullable String day,
        @Nullable String rerunNeedsForce,
        List<DeliveryReport> deliveries,
        List<RunReport> runs,
        JsonNode cloudEvent) {

    /** Its {@code reason}, in words that tell a recovery from the problem itself. */
    public String what() {
        String word = cloudEvent.at("/data/outcome").textValue();
        ProblemOutcome outcome = Event.outcome(type, word == null ? null : Words.parse(ProblemOutcome.class, word));
        if (outcome == ProblemOutcome.RECOVERED) {
            return type.equals(Event.GROUP_CLOSED) ? reason + " closed" : "no longer " + reason;
        }
        JsonNode interval = cloudEvent.at("/data/interval");
        String rows = interval.has("previous_rows")
                ? ", from " + interval.path("previous_rows").asLong() + " to "
                        + Words.count(interval.path("rows").asLong(), "row")
                : "";
        return outcome == null ? reason + (day == null ? "" : " for " + day) + rows : reason + ", " + Words.of(outcome);
    }

    /** The trigger that it is of. The health of a table or a scope is no one trigger's. */
    public Optional<String> owner() {
        return Optional.ofNullable(cloudEvent.at("/data/trigger").textValue());
    }

    public boolean rerun() {
        return reason.equals(Words.of(Reason.RERUN));
    }

    /** Whether it repeats an older event, or goes back to an earlier interval. */
    public boolean repeats() {
        return Stream.of(Reason.RERUN, Reason.BACKFILL, Reason.RESTATED)
                .map(Words::of)
                .anyMatch(reason::equals);
    }

    static List<EventReport> of(StoreSnapshot snapshot, List<StoredEvent> events) {
        Map<Long, List<Delivery>> deliveries = new Deliveries(snapshot.tx())
                .ofEvents(events.stream().map(StoredEvent::position).toList()).stream()
                        .collect(groupingBy(Delivery::event));
        Map<String, List<Run>> runs = new Runs(snapshot.tx())
                        .ofEvents(events.stream()
                                .map(stored -> stored.event().id())
                                .distinct()
                                .toList())
                        .stream()
                        .collect(groupingBy(run -> run.event().id()));
        return events.stream()
                .map(stored -> of(
                        snapshot,
                        stored,
                        deliveries.getOrDefault(stored.position(), List.of()),
                        runs.getOrDefault(stored.event().id(), List.of())))
                .toList();
    }

    private static EventReport of(
            StoreSnapshot snapshot, StoredEvent stored, List<Delivery> deliveries, List<Run> runs) {
        Event event = stored.event();
        JsonNode json = event.json();
        EventData data = event.data();
        return new EventReport(
                stored.position(),
                event.id(),
                event.type(),
                event.subject(),
                event.time(),
                data.inAWord(),
                data instanceof LandedData landed && landed.interval() != null
                        ? snapshot.day(
                                event.subject(),
                                requireNonNull(landed.interval()).bounds())
                        : null,
                event.landed()
                        ? ForceNeeded.toRerun(
                                        snapshot, stored, snapshot.config().jobsOf(Subject.triggerOf(event.subject())))
                                .orElse(null)
                        : null,
                deliveries.stream()
                        .map(delivery -> DeliveryReport.of(snapshot, snapshot.config(), delivery))
                        .toList(),
                runs.stream()
                        .map(run -> RunReport.of(
                                snapshot, run, data instanceof LandedData landed && landed.checksSkipped()))
                        .toList(),
                json);
    }
}
