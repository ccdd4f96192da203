package dev.landed.trigger;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The times of the week at which a trigger may fire. */
public record Window(List<WeeklyHours> hours, ZoneId zone) {
    /** Hours open once a week at least, but a clock change can skip one week's. */
    private static final Duration LOOK_AHEAD = Duration.ofDays(15);

    /** One time that the window is open, up to but not including {@code closes}. */
    public record Opening(Instant opens, Instant closes) {}

    public boolean isOpen(Instant time) {
        return !between(time, time).isEmpty();
    }

    /** This time if the window is open, and otherwise when it next opens. */
    public Instant nextOpen(Instant time) {
        return isOpen(time) ? time : between(time, time.plus(LOOK_AHEAD)).get(0).opens();
    }

    /** When the window last opened, if it is open. */
    public Optional<Instant> openSince(Instant time) {
        return between(time.minus(LOOK_AHEAD), time).stream()
                .filter(opening -> opening.closes().isAfter(time))
                .map(Opening::opens)
                .findFirst();
    }

    /** When the window next closes, unless it never does. */
    public Optional<Instant> nextClose(Instant time) {
        Instant end = time.plus(LOOK_AHEAD);
        return Optional.of(between(time, end).get(0).closes()).filter(end::isAfter);
    }

    /** The openings that touch a stretch of time, oldest first. Those among them that meet are joined. */
    public List<Opening> between(Instant from, Instant to) {
        List<Opening> joined = new ArrayList<>();
        LocalDate.ofInstant(from, zone)
                .minusDays(1)
                .datesUntil(LocalDate.ofInstant(to, zone).plusDays(1))
                .flatMap(day -> hours.stream().flatMap(some -> some.on(day, zone).stream()))
                .filter(opening ->
                        opening.closes().isAfter(from) && !opening.opens().isAfter(to))
                .sorted(Comparator.comparing(Opening::opens))
                .forEachOrdered(opening -> join(joined, opening));
        return joined;
    }

    private static void join(List<Opening> openings, Opening next) {
        int last = openings.size() - 1;
        if (last < 0 || openings.get(last).closes().isBefore(next.opens())) {
            openings.add(next);
        } else if (openings.get(last).closes().isBefore(next.closes())) {
            openings.set(last, new Opening(openings.get(last).opens(), next.closes()));
        }
    }

    @Override
    public String toString() {
        return hours.stream().map(WeeklyHours::text).collect(Collectors.joining(" and ")) + " " + zone;
    }
}
