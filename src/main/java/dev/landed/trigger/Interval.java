package dev.landed.trigger;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The time from one tick of a cutoff to the next. It includes its start, and not its end. */
public record Interval(Instant start, Instant end) {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    public LocalDate date(ZoneId zone) {
        return LocalDate.ofInstant(start, zone);
    }

    /** A whole day's date, and otherwise both ends, as in {@code 2026-05-07 10:00 to 11:00}. */
    public String inWords(ZoneId zone) {
        LocalDate day = date(zone);
        if (start.equals(day.atStartOfDay(zone).toInstant())
                && end.equals(day.plusDays(1).atStartOfDay(zone).toInstant())) {
            return day.toString();
        }
        return MINUTE.format(start.atZone(zone)) + " to "
                + MINUTE.format(end.atZone(zone)).replace(day + " ", "");
    }

    /** What {@code --from} and {@code --through} take to choose this one alone. */
    public String asOptions(ZoneId zone) {
        String words = inWords(zone);
        String time = words.contains(" ") ? start.toString() : words;
        return "--from " + time + " --through " + time;
    }
}
