package dev.landed.event.template;

import dev.landed.event.Event;
import dev.landed.event.LandedData;
import dev.landed.event.LandedTable;
import dev.landed.event.LastSuccess;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What fills a template.
 *
 * @param trigger the event's, which says which of its tables are under {@code tables}. Null if it has been removed
 * @param key the attempt's key, for a job
 * @param lastSuccess for a job that has one
 */
public record TemplateValues(
        Event event,
        @Nullable Trigger trigger,
        @Nullable String key,
        @Nullable LastSuccess lastSuccess) {

    public TemplateValues(Event event, @Nullable Trigger trigger, @Nullable String key) {
        this(event, trigger, key, null);
    }

    /** What a later attempt is told, if this event's run was the last to succeed. */
    public LastSuccess asLastSuccess() {
        LandedData data = landed();
        return new LastSuccess(trigger == null ? null : oldestDataTimestamp().orElse(null), data.asOf(), data.cutoff());
    }

    LandedData landed() {
        return event.landedData();
    }

    @Nullable
    String label(String name) {
        return event.landed() ? landed().labels().get(name) : null;
    }

    TableName firstTable() {
        return firingTables().get(0).name();
    }

    Optional<Instant> oldestDataTimestamp() {
        return firingTables().stream()
                .map(LandedTable::dataTimestamp)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    /** In the order of the configuration. If an edit has left none of them, all of the event's tables. */
    private List<LandedTable> firingTables() {
        List<LandedTable> tables = landed().tables();
        if (trigger == null
                && tables.size() > 1
                && Subject.tableOf(event.subject()).isEmpty()) {
            throw new Template.Unfilled(
                    "Its trigger is removed or frozen, so it is unknown which of the event's tables {{ table }} and {{ data_timestamp }} mean.");
        }
        Stream<TableName> names = Subject.tableOf(event.subject())
                .map(Stream::of)
                .orElseGet(() -> Stream.ofNullable(trigger)
                        .flatMap(known -> known.inputs().stream())
                        .filter(Input::fires)
                        .map(Input::name));
        List<LandedTable> firing = names.flatMap(
                        name -> tables.stream().filter(table -> table.name().equals(name)))
                .toList();
        return firing.isEmpty() ? tables : firing;
    }
}
