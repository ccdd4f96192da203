package dev.landed.trigger;

import dev.landed.base.time.WallClock;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of a window, such as {@code Mon-Fri 22:00-06:00}.
 *
 * @param days those on which it opens
 * @param closes on the next day, unless it is after {@code opens}
 */
public record WeeklyHours(String text, Set<DayOfWeek> days, LocalTime opens, LocalTime closes) {
    private static final Pattern FORM =
            Pattern.compile("([a-zA-Z][a-zA-Z, -]* )?(%1$s) ?- ?(%1$s)".formatted(WallClock.TIME_OF_DAY));

    /** Reads an entry, or throws an IllegalArgumentException that says what is wrong. */
    public static WeeklyHours parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text
                    + "' is not a window. Write it as 22:00-06:00, Mon-Fri 08:00-18:00 or \"Sat,Sun 00:00-24:00\"");
        }
        LocalTime opens = WallClock.timeOfDay(parts.group(2));
        LocalTime closes = WallClock.timeOfDay(parts.group(3));
        if (parts.group(2).startsWith("24")) {
            throw new IllegalArgumentException("'" + text + "' opens at 24:00. Write 00:00, with the day that follows");
        }
        if (opens.equals(closes) && !parts.group(3).startsWith("24")) {
            throw new IllegalArgumentException(
                    "'" + text + "' closes as it opens, so the trigger could never fire. A whole day is 00:00-24:00");
        }
        return new WeeklyHours(
                text, parts.group(1) == null ? EnumSet.allOf(DayOfWeek.class) : days(parts.group(1)), opens, closes);
    }

    /** The opening that begins on this day, unless there is none or the clock skips all of it. */
    Optional<Window.Opening> on(LocalDate day, ZoneId zone) {
        if (!days.contains(day.getDayOfWeek())) {
            return Optional.empty();
        }
        Instant from = WallClock.instant(day.atTime(opens), zone);
        Instant to =
                WallClock.instant(day.plusDays(closes.isAfter(opens) ? 0 : 1).atTime(closes), zone);
        return from.isBefore(to) ? Optional.of(new Window.Opening(from, to)) : Optional.empty();
    }

    private static Set<DayOfWeek> days(String list) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : list.split(",", -1)) {
            String[] ends = range.split("-", 2);
            DayOfWeek last = day(ends[ends.length - 1]);
            for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek day(String written) {
        String name = written.strip().toUpperCase(Locale.ROOT);
        return Stream.of(DayOfWeek.values())
                .filter(day -> name.length() >= 3 && day.name().startsWith(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "has a day that is not one of Mon, Tue, Wed, Thu, Fri, Sat, Sun. Put commas between days"));
    }
}
