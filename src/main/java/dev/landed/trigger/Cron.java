package dev.landed.trigger;

import static dev.landed.base.yaml.Scalars.require;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.landed.base.time.WallClock;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Five cron fields, on a calendar with no clock changes. {@link Cutoff} adds those, since the library's rules differ. */
public final class Cron {
    /** Only weekdays may wrap, as in FRI-MON. The library would take 22-2 for 22 alone. */
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withMinutes()
            .withValidRange(0, 59)
            .withStrictRange()
            .and()
            .withHours()
            .withValidRange(0, 23)
            .withStrictRange()
            .and()
            .withDayOfMonth()
            .supportsL()
            .withValidRange(1, 31)
            .withStrictRange()
            .and()
            .withMonth()
            .withValidRange(1, 12)
            .withStrictRange()
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .withIntMapping(7, 0)
            .supportsHash()
            .supportsL()
            .and()
            .instance());

    /** As fields, so that the store takes a change from "00:00" to its nickname for no edit. */
    private static final Map<String, String> NICKNAMES = Map.of(
            "@HOURLY", "0 * * * *",
            "@DAILY", "0 0 * * *",
            "@MIDNIGHT", "0 0 * * *",
            "@WEEKLY", "0 0 * * 0",
            "@MONTHLY", "0 0 1 * *",
            "@YEARLY", "0 0 1 1 *",
            "@ANNUALLY", "0 0 1 1 *");

    private static final LocalDateTime SOME_MIDNIGHT = LocalDateTime.of(2024, 1, 1, 0, 0);

    private final String fields;
    private final ExecutionTime times;
    private final boolean everyHour;
    private final String text;

    private Cron(String fields) {
        this.fields = fields;
        String[] each = fields.split(" ", -1);
        // The library takes no step as long as its field.
        String minute = each[0].equals("*/60") ? "0" : each[0];
        String hour = each[1].equals("*/24") ? "0" : each[1];
        times = ExecutionTime.forCron(
                PARSER.parse(String.join(" ", minute, hour, days(each[2]), each[3], weekdays(each[4]))));
        ExecutionTime hours = ExecutionTime.forCron(PARSER.parse("0 " + hour + " * * *"));
        everyHour = IntStream.range(0, 24)
                .allMatch(one -> hours.isMatch(SOME_MIDNIGHT.plusHours(one).atZone(ZoneOffset.UTC)));
        text = fields.matches("\\d+ \\d+ \\* \\* \\*")
                ? LocalTime.of(Integer.parseInt(hour), Integer.parseInt(minute)).toString()
                : fields;
    }

    /** Reads a time of day, a nickname or five fields, or throws an IllegalArgumentException that says what is wrong. */
    public static Cron parse(String text) {
        if (text.matches(WallClock.TIME_OF_DAY)) {
            LocalTime time = WallClock.timeOfDay(text);
            return new Cron(time.getMinute() + " " + time.getHour() + " * * *");
        }
        String upper = text.toUpperCase(Locale.ROOT);
        require(!upper.matches("(?s)(CRON_)?TZ=.*"), "has a time zone in it. Put that under the key timezone");
        String[] fields = NICKNAMES.getOrDefault(upper, upper).split("[\\h\\s]+", -1);
        require(
                fields.length == 5,
                "'" + text
                        + "' is neither a time of day, as in \"06:00\", nor five cron fields, as in \"0 6 * * MON-FRI\","
                        + " nor one of @hourly, @daily, @weekly, @monthly and @yearly");
        require(
                fields[2].matches("[*?]") || !fields[4].matches(".*[#L].*"),
                "'" + text
                        + "' has both a day and a weekday with # or L, and schedulers disagree on what that means. Write * for the day");
        Cron cron;
        boolean comes;
        try {
            cron = new Cron(String.join(" ", fields));
            comes = cron.times
                    .nextExecution(SOME_MIDNIGHT.atZone(ZoneOffset.UTC))
                    .isPresent();
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "'" + text
                            + "' is not valid cron. The fields are minute (0-59), hour (0-23), day (1-31, or L for the last),"
                            + " month (1-12) and weekday (0-7 or SUN-SAT, or MON#1 for the first Monday)."
                            + " A range goes from low to high, so write 22-2 as 22-23,0-2",
                    e);
        }
        require(comes, "'" + text + "' names a day that never comes, so the trigger could never fire");
        return cron;
    }

    /** The library drops an L from a list, but joins the schedules on either side of a bar. */
    private static String days(String field) {
        if (!field.contains("L")) {
            return field.equals("?") ? "*" : field;
        }
        require(field.matches("([\\d-]+,)*L(,[\\d-]+)*"), "L must stand alone, or in a list");
        String others = field.replaceAll("L,|,?L$", "");
        return others.isEmpty() ? "L" : others + "|L";
    }

    /** The library has Sunday as 7, so it would end 1/2 there. It writes the last Friday 5L, and Airflow L5. */
    private static String weekdays(String field) {
        require(!field.contains("L") || field.matches("L\\d|(\\d|[A-Z]{3})L"), "L needs one weekday");
        return field.equals("?")
                ? "*"
                : field.replaceAll("SUN-(?!SUN|7)", "0-")
                        .replaceAll("(?<![^,])([1-6]|MON|TUE|WED|THU|FRI|SAT)/", "$1-6/")
                        .replaceFirst("^L(\\d)$", "$1L");
    }

    /** Whether it matches in every hour of the days that it names. */
    boolean everyHour() {
        return everyHour;
    }

    LocalDateTime after(LocalDateTime time) {
        return times.nextExecution(time.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                .orElseThrow()
                .toLocalDateTime();
    }

    LocalDateTime atOrBefore(LocalDateTime time) {
        return times.lastExecution(
                        time.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1).atZone(ZoneOffset.UTC))
                .orElseThrow()
                .toLocalDateTime();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cron cron && fields.equals(cron.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    /** As it can be written in the configuration: a time of day if it is one. */
    @Override
    public String toString() {
        return text;
    }
}
