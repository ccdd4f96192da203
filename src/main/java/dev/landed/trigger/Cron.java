package dev.landed.trigger;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.landed.base.time.WallClock;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.IntStream;

/** Five cron fields, on a calendar with no clock changes. {@link Cutoff} adds those, since the library's rules differ. */
public final class Cron {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final LocalDateTime SOME_MIDNIGHT = LocalDateTime.of(2024, 1, 1, 0, 0);

    private final String fields;
    private final ExecutionTime times;
    private final boolean everyHour;

    private Cron(String fields) {
        this.fields = fields;
        times = ExecutionTime.forCron(PARSER.parse(fields));
        ExecutionTime hours = ExecutionTime.forCron(PARSER.parse("0 " + fields.split(" ", -1)[1] + " * * *"));
        everyHour = IntStream.range(0, 24)
                .allMatch(hour -> hours.isMatch(SOME_MIDNIGHT.plusHours(hour).atZone(ZoneOffset.UTC)));
    }

    /** Reads a time of day or five fields, or throws an IllegalArgumentException that says what is wrong. */
    public static Cron parse(String text) {
        if (text.matches(WallClock.TIME_OF_DAY)) {
            LocalTime time = WallClock.timeOfDay(text);
            return new Cron(time.getMinute() + " " + time.getHour() + " * * *");
        }
        String[] fields = text.toUpperCase(Locale.ROOT).split("\\s+", -1);
        if (fields.length != 5) {
            throw new IllegalArgumentException("'" + text
                    + "' is neither a time of day, as in \"06:00\", nor five cron fields, as in \"0 6 * * MON-FRI\"");
        }
        Cron cron;
        try {
            cron = new Cron(String.join(" ", fields));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "'" + text
                            + "' is not valid cron. The fields are minute (0-59), hour (0-23), day (1-31), month (1-12)"
                            + " and weekday (0-7 or SUN-SAT), and a range goes from low to high",
                    e);
        }
        if (cron.times.nextExecution(SOME_MIDNIGHT.atZone(ZoneOffset.UTC)).isEmpty()) {
            throw new IllegalArgumentException(
                    "'" + text + "' names a day that never comes, so the trigger could never fire");
        }
        return cron;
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
        return fields.matches("\\d+ \\d+ \\* \\* \\*")
                ? after(SOME_MIDNIGHT).toLocalTime().toString()
                : fields;
    }
}
