package dev.landed.trigger;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What the manual says of ticks, windows and deadlines, worked out by watching a wall clock minute by minute. It shares
 * nothing with the production code, and knows no cron.
 */
public final class Almanac {
    public static final List<String> ZONES =
            List.of("Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu");

    public static final List<Ticks> RARE_TICKS = List.of(
            daily(0, 0),
            daily(1, 30),
            daily(1, 45),
            daily(2, 0),
            daily(2, 15),
            daily(2, 30),
            daily(3, 0),
            daily(23, 59),
            new Ticks(
                    "30 1,2,14 * * *",
                    false,
                    t -> t.getMinute() == 30 && List.of(1, 2, 14).contains(t.getHour())),
            new Ticks(
                    "0 6 * * mon-fri",
                    false,
                    t -> is(t, 6, 0) && t.getDayOfWeek().getValue() <= 5),
            new Ticks("15 2 * * 0", false, t -> is(t, 2, 15) && t.getDayOfWeek() == DayOfWeek.SUNDAY),
            new Ticks(
                    "15 2 * * 5-7", false, t -> is(t, 2, 15) && t.getDayOfWeek().getValue() >= 5),
            new Ticks(
                    "0 2 1,31 * SUN",
                    false,
                    t -> is(t, 2, 0) && (t.getDayOfMonth() % 30 == 1 || t.getDayOfWeek() == DayOfWeek.SUNDAY)),
            new Ticks("0 0 31 * *", false, t -> is(t, 0, 0) && t.getDayOfMonth() == 31),
            new Ticks("0 0 */10 * *", false, t -> is(t, 0, 0) && t.getDayOfMonth() % 10 == 1));

    public static final List<Ticks> FREQUENT_TICKS = List.of(
            new Ticks("0 * * * *", true, t -> t.getMinute() == 0),
            new Ticks("45 0-23 * * SUN", true, t -> t.getMinute() == 45 && t.getDayOfWeek() == DayOfWeek.SUNDAY),
            new Ticks("*/20 * * * *", true, t -> t.getMinute() % 20 == 0),
            new Ticks("*/20 1-3 * * *", false, t -> t.getMinute() % 20 == 0 && t.getHour() >= 1 && t.getHour() <= 3),
            new Ticks("0 */2 * * *", false, t -> t.getMinute() == 0 && t.getHour() % 2 == 0));

    public static final List<Hours> WINDOWS = List.of(
            new Hours("22:00-06:00", t -> t.getHour() >= 22 || t.getHour() < 6),
            new Hours("02:15-02:45", t -> t.getHour() == 2 && t.getMinute() >= 15 && t.getMinute() < 45),
            new Hours("01:45-14:00", t -> t.getHour() * 60 + t.getMinute() >= 105 && t.getHour() < 14),
            new Hours("Fri-Mon 00:00-24:00", t -> (t.getDayOfWeek().getValue() + 2) % 7 < 4),
            new Hours(
                    "Wed, Sat 20:00-02:30",
                    t -> t.minusHours(20).getHour() * 60 + t.getMinute() < 390
                            && t.minusHours(20).getDayOfWeek().getValue() % 3 == 0));

    /** A cutoff as it is written, and the readings of the clock that it means. */
    public record Ticks(String text, boolean followClock, Predicate<LocalDateTime> at) {}

    public record Hours(String text, Predicate<LocalDateTime> open) {}

    private final ZoneId zone;
    private final long firstMinute;

    /** What the clock shows in each minute, as minutes since 1970. */
    private final int[] shown;

    /** For each reading from the first, the minute in which it counts. */
    private final int[] counts;

    public Almanac(String zone, Instant from, Instant to) {
        this.zone = ZoneId.of(zone);
        firstMinute = from.getEpochSecond() / 60;
        shown = new int[(int) Duration.between(from, to).toMinutes()];
        Arrays.setAll(
                shown,
                i -> (int) firstMinute
                        + i
                        + this.zone.getRules().getOffset(instant(i)).getTotalSeconds() / 60);
        counts = new int[shown[shown.length - 1] - shown[0] + 1];
        for (int i = 1; i < shown.length; i++) {
            for (int skipped = shown[i - 1] + 1; skipped < shown[i]; skipped++) {
                counts[skipped - shown[0]] = i;
            }
            counts[shown[i] - shown[0]] = i;
        }
    }

    public String zone() {
        return zone.getId();
    }

    /** Each tick, with the reading that it stands for. */
    public NavigableMap<Instant, LocalDateTime> ticks(Ticks ticks) {
        NavigableMap<Instant, LocalDateTime> all = new TreeMap<>();
        for (int i = 0; i < (ticks.followClock() ? shown : counts).length; i++) {
            LocalDateTime reading = reading(ticks.followClock() ? shown[i] : shown[0] + i);
            if (ticks.at().test(reading)) {
                all.put(instant(ticks.followClock() ? i : counts[i]), reading);
            }
        }
        return all;
    }

    /** When a deadline such as {@code 90m} or {@code 07:00} comes for a tick. */
    public Instant due(Instant tick, LocalDateTime standsFor, String deadline) {
        if (deadline.endsWith("m")) {
            return tick.plusSeconds(60 * Long.parseLong(deadline.replace("m", "")));
        }
        int timeOfDay = LocalTime.parse(deadline).toSecondOfDay() / 60;
        int named = (int) (standsFor.toEpochSecond(ZoneOffset.UTC) / 60);
        if (named != shown[minute(tick)]) {
            return tick.plusSeconds(60L * (Math.floorMod(timeOfDay - named - 1, 1440) + 1));
        }
        int reading = named - named % 1440 + timeOfDay;
        return instant(counts[reading - shown[0] + (counts[reading - shown[0]] > minute(tick) ? 0 : 1440)]);
    }

    /** A window is open if it was so by the last reading that has counted. */
    public boolean open(Hours hours, Instant time) {
        int reading = shown[minute(time)] - shown[0];
        while (counts[reading] > minute(time)) {
            reading--;
        }
        return hours.open().test(reading(shown[0] + reading));
    }

    /** The minutes in which the clock is changed. */
    public List<Instant> changes() {
        return IntStream.range(1, shown.length)
                .filter(i -> shown[i] != shown[i - 1] + 1)
                .mapToObj(this::instant)
                .toList();
    }

    private int minute(Instant time) {
        return (int) (time.getEpochSecond() / 60 - firstMinute);
    }

    private Instant instant(int minute) {
        return Instant.ofEpochSecond((firstMinute + minute) * 60);
    }

    private static LocalDateTime reading(int minutes) {
        return LocalDateTime.ofEpochSecond(minutes * 60L, 0, ZoneOffset.UTC);
    }

    private static Ticks daily(int hour, int minute) {
        return new Ticks(LocalTime.of(hour, minute).toString(), false, time -> is(time, hour, minute));
    }

    private static boolean is(LocalDateTime time, int hour, int minute) {
        return time.getHour() == hour && time.getMinute() == minute;
    }
}
