package dev.landed.operator;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.event.Incident;
import dev.landed.store.Sighting;
import dev.landed.store.Sightings;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Input;
import dev.landed.trigger.Mark;
import dev.landed.trigger.Reading;
import dev.landed.trigger.Signal;
import dev.landed.trigger.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A watched table as the last complete read showed it.
 *
 * @param fires false under {@code requires}
 * @param scope what reads it, or null until a read has been tried
 * @param since when a read first showed it as it is now
 * @param announced the data timestamp in the subject's cursor
 * @param nearest for an absent table, a visible one with a similar name
 * @param landings newest first
 */
public record TableStatus(
        String name,
        Signal signal,
        boolean fires,
        Presence presence,
        Status.@Nullable ScopeStatus scope,
        @Nullable Instant since,
        @Nullable Instant dataTimestamp,
        @Nullable Instant announced,
        @Nullable Long rows,
        @Nullable Duration targetLag,
        boolean suspended,
        @Nullable String nearest,
        List<Sighting.Landing> landings,
        List<Incident> incidents) {

    public enum Presence {
        /** No read has listed or missed it yet. */
        UNREAD,
        ABSENT,
        UNFILLED,
        FILLED
    }

    /** The status of each input, in their order. */
    static List<TableStatus> of(Scene scene, List<Input> inputs, Cursor cursor) {
        List<TableName> names = inputs.stream().map(Input::name).distinct().toList();
        Map<Sightings.Key, Sighting> sightings = scene.tx().sightings().of(names).stream()
                .collect(toMap(seen -> new Sightings.Key(seen.table(), seen.signal()), seen -> seen));
        Map<String, List<Incident>> incidents =
                scene
                        .tx()
                        .incidents()
                        .of(names.stream().map(Incident::subjectOf).toList())
                        .stream()
                        .collect(groupingBy(Incident::subject));
        return inputs.stream()
                .map(input -> of(
                        scene,
                        input,
                        sightings.get(new Sightings.Key(input.name(), input.signal())),
                        cursor.marks().get(input.name()) instanceof Mark.At at
                                ? at.table().dataTimestamp().orElse(null)
                                : null,
                        incidents.getOrDefault(Incident.subjectOf(input.name()), List.of())))
                .toList();
    }

    private static TableStatus of(
            Scene scene, Input input, @Nullable Sighting seen, @Nullable Instant announced, List<Incident> incidents) {
        String name = input.name().toString();
        Status.ScopeStatus scope = scene.reads().scopeOf(input, seen).orElse(null);
        if (seen == null) {
            return new TableStatus(
                    name,
                    input.signal(),
                    input.fires(),
                    Presence.UNREAD,
                    scope,
                    null,
                    null,
                    announced,
                    null,
                    null,
                    false,
                    null,
                    List.of(),
                    incidents);
        }
        return new TableStatus(
                name,
                input.signal(),
                input.fires(),
                presence(seen.reading()),
                scope,
                seen.since(),
                seen.dataTimestamp().orElse(null),
                announced,
                seen.reading() instanceof Reading.Filled filled ? filled.rows() : null,
                seen.targetLag(),
                seen.suspended(),
                seen.nearest(),
                seen.landings(),
                incidents);
    }

    private static Presence presence(Reading reading) {
        if (reading instanceof Reading.Filled) {
            return Presence.FILLED;
        }
        return reading instanceof Reading.Absent ? Presence.ABSENT : Presence.UNFILLED;
    }
}
