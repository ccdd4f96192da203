package dev.landed.base.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;

/** Times of day in a time zone, whose clock may skip an hour or show one twice. */
public final class WallClock {
    public static final String TIME_OF_DAY = "\\d{1,2}:\\d{2}";

    private static final DateTimeFormatter WRITTEN = DateTimeFormatter.ofPattern("H:mm", Locale.ENGLISH);
    private static final DateTimeFormatter MINUTES =
            DateTimeFormatter.ofPattern("EEE uuuu-MM-dd HH:mm z", Locale.ENGLISH);
    private static final DateTimeFormatter SECONDS =
            DateTimeFormatter.ofPattern("EEE uuuu-MM-dd HH:mm:ss z", Locale.ENGLISH);

    private WallClock() {}

    /** For people: {@code Fri 2026-05-08 00:00 CEST}. */
    public static String format(Instant time, ZoneId zone) {
        ZonedDateTime local = time.atZone(zone);
        return (local.getSecond() == 0 ? MINUTES : SECONDS).format(local);
    }

    /** A time that the clock skips counts at the end of the gap, and one that it shows twice counts the second time. */
    public static Instant instant(LocalDateTime local, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    /** Reads {@code 6:00} or {@code 06:00}. {@code 24:00} is midnight. */
    public static LocalTime timeOfDay(String text) {
        try {
            return LocalTime.parse(text, WRITTEN);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("has a time of day that does not exist. They go from 00:00 to 24:00", e);
        }
    }
}
