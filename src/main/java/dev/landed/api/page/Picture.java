package dev.landed.api.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.operator.DeliveryReport;
import dev.landed.operator.EventPage;
import dev.landed.operator.EventReport;
import dev.landed.operator.Explanation;
import dev.landed.operator.TableStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The picture of time: tables refresh, the subject is held or not, and events come out.
 *
 * @param eventsFrom where the events that were asked for begin, if there are older ones; otherwise 0
 */
record Picture(Axis axis, List<Lane> lanes, List<Hold> holds, List<Pin> events, double eventsFrom) {
    private static final int OF_THE_FASTEST_TABLE = 6;
    private static final int OF_EVERY_TABLE = 2;

    /** An event, and the worst that can be said of its deliveries. */
    record Pin(double x, Fate fate, String title) {}

    enum Fate {
        DELIVERED,
        PENDING,
        PARKED
    }

    /** Draws the last {@code length} of time or, given none, enough to show each table's rhythm. */
    static Picture of(Explanation why, EventPage events, @Nullable Duration length) {
        Axis axis = Axis.covering(length == null ? rhythm(why) : length, why.at());
        List<Pin> pins = events.events().stream()
                .filter(event -> !event.time().isBefore(axis.from()))
                .map(event -> pin(event, axis))
                .toList();
        boolean cut = events.next() != null && pins.size() == events.events().size();
        return new Picture(
                axis,
                why.tables().stream().map(table -> Lane.of(table, axis)).toList(),
                Hold.of(why, axis),
                pins,
                cut ? pins.get(pins.size() - 1).x() : 0);
    }

    public String holdsInWords() {
        return "States, oldest first: " + holds.stream().map(Hold::title).collect(joining("; ")) + ".";
    }

    public String eventsInWords() {
        long late = events.stream().filter(pin -> pin.fate() != Fate.DELIVERED).count();
        return events.isEmpty()
                ? "No events."
                : (eventsFrom > 0 ? "At least " : "") + Formats.counting(events.size(), "event") + ", of which " + late
                        + " undelivered. The last: " + events.get(0).title() + ".";
    }

    private static Duration rhythm(Explanation why) {
        List<TableStatus> tables = why.tables().stream()
                .filter(table -> !table.landings().isEmpty())
                .toList();
        Optional<Instant> fastest =
                tables.stream().map(table -> reach(table, OF_THE_FASTEST_TABLE)).max(Comparator.naturalOrder());
        Instant from = Stream.concat(fastest.stream(), tables.stream().map(table -> reach(table, OF_EVERY_TABLE)))
                .min(Comparator.naturalOrder())
                .orElse(requireNonNullElse(why.since(), why.at()));
        return Duration.between(from, why.at());
    }

    /** How far back one must look to see this many of a table's refreshes. */
    private static Instant reach(TableStatus table, int refreshes) {
        return table.landings()
                .get(Math.min(refreshes, table.landings().size()) - 1)
                .dataTimestamp();
    }

    private static Pin pin(EventReport event, Axis axis) {
        Fate fate = event.deliveries().stream()
                .map(Picture::fate)
                .max(Comparator.naturalOrder())
                .orElse(Fate.DELIVERED);
        return new Pin(
                axis.x(event.time()),
                fate,
                Formats.stamp(event.time()) + " UTC, " + event.reason() + ", " + event.id());
    }

    private static Fate fate(DeliveryReport delivery) {
        return switch (delivery.status()) {
            case DELIVERED, SUPERSEDED -> Fate.DELIVERED;
            case PENDING -> Fate.PENDING;
            case PARKED -> Fate.PARKED;
        };
    }
}
