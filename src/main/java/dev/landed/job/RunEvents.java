package dev.landed.job;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Words;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Recipients;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.LandedInterval;
import dev.landed.event.RunData;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Interval;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The events that say how a run ended. A run that was cancelled or superseded has none. */
final class RunEvents {
    private static final Map<RunState, String> TYPES = Map.of(
            RunState.SUCCEEDED,
            Event.RUN_SUCCEEDED,
            RunState.FAILED,
            Event.RUN_FAILED,
            RunState.LOST,
            Event.RUN_FAILED);

    private RunEvents() {}

    /** Stores an event for each of these runs that has just ended. */
    static void announce(Tx tx, JobConfig config, List<Run> runs, Instant now) {
        List<Outbox.NewEvent> events = new ArrayList<>();
        for (Run run : runs) {
            String type = TYPES.get(run.state());
            if (type != null) {
                RunData data = data(run, config.zoneOf(run.event().subject()), now);
                Event event = new CloudEvents(config.account())
                        .run(type, data, new Cursors(tx).nextSequence(data.eventSubject()), now);
                events.add(new Outbox.NewEvent(event, Recipients.of(config, data)));
            }
        }
        new Outbox(tx).post(events, now);
    }

    private static RunData data(Run run, ZoneId zone, Instant now) {
        Interval interval = run.event().interval();
        RunAttempt attempt = run.attempt();
        RunAttempt.Remarks remarks = attempt.remarks();
        return new RunData(
                run.job(),
                run.event().trigger(),
                run.event().subject(),
                run.event().id(),
                Words.of(run.state()),
                attempt.number(),
                run.key(attempt.number()),
                remarks.url().isEmpty() ? null : remarks.url(),
                remarks.message().isEmpty() ? null : remarks.message(),
                attempt.startedAt(),
                requireNonNullElse(attempt.endedAt(), now).truncatedTo(ChronoUnit.MILLIS),
                interval == null ? null : LandedInterval.of(interval, zone));
    }
}
