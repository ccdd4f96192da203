package dev.landed.job;

import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.LastSuccess;
import dev.landed.event.StoredEvent;
import dev.landed.event.template.TemplateValues;
import dev.landed.store.Tx;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;

/** What an attempt is told. */
final class AttemptValues {
    private AttemptValues() {}

    /** For a run's active attempt. */
    static TemplateValues of(Tx tx, JobConfig config, Run run) {
        Event event = new Events(tx).at(List.of(run.event().position())).get(0).event();
        Trigger trigger = config.trigger(run.event().trigger()).orElse(null);
        // Retention keeps the event of a job's newest success. Live events are in the order of their data, so it never
        // moves back.
        LastSuccess last = new Runs(tx)
                .newestSuccess(run.job(), run.event().subject()).stream()
                        .flatMap(success ->
                                new Events(tx).at(List.of(success.event().position())).stream())
                        .map(StoredEvent::event)
                        .filter(earlier -> incarnations(earlier).equals(incarnations(event)))
                        .map(earlier -> new TemplateValues(earlier, trigger, null).asLastSuccess())
                        .findFirst()
                        .orElse(null);
        return new TemplateValues(event, trigger, run.key(run.attempt().number()), last);
    }

    /** Once a table has been replaced, what a job had of it says nothing of what it lacks. */
    private static List<List<?>> incarnations(Event event) {
        return event.landedData().tables().stream()
                .<List<?>>map(table -> List.of(table.name(), Optional.ofNullable(table.createdOn())))
                .toList();
    }
}
