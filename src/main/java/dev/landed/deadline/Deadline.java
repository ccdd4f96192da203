package dev.landed.deadline;

import dev.landed.base.time.Durations;
import dev.landed.base.time.WallClock;
import dev.landed.trigger.Cutoff;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** How long after each tick something is due. It prints as it can be written in the configuration. */
public sealed interface Deadline {

    Instant dueFor(Instant tick, Cutoff cutoff);

    /** Reads a duration or a time of day, or throws an IllegalArgumentException that says what is wrong. */
    static Deadline parse(String text) {
        if (text.matches(WallClock.TIME_OF_DAY)) {
            return new TimeOfDay(WallClock.timeOfDay(text));
        }
        Duration length;
        try {
            length = Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is neither a time of day, as in \"07:00\", nor a duration, as in 90m", e);
        }
        if (length.isZero()) {
            throw new IllegalArgumentException("must be longer than zero");
        }
        return new Within(length, text);
    }

    record Within(Duration length, String text) implements Deadline {
        @Override
        public String toString() {
            return text;
        }

        @Override
        public Instant dueFor(Instant tick, Cutoff cutoff) {
            return tick.plus(length);
        }
    }

    /** The next such time after the tick. */
    record TimeOfDay(LocalTime time) implements Deadline {
        @Override
        public String toString() {
            return time.toString();
        }

        @Override
        public Instant dueFor(Instant tick, Cutoff cutoff) {
            LocalDateTime written = cutoff.written(tick);
            LocalDate day = written.toLocalDate();
            if (!written.equals(LocalDateTime.ofInstant(tick, cutoff.zone()))) {
                // A clock change has moved the tick, so keep the usual length of time between the tick and the
                // deadline.
                LocalDate dueOn = time.isAfter(written.toLocalTime()) ? day : day.plusDays(1);
                return tick.plus(Duration.between(written, dueOn.atTime(time)));
            }
            Instant sameDay = WallClock.instant(day.atTime(time), cutoff.zone());
            return sameDay.isAfter(tick)
                    ? sameDay
                    : WallClock.instant(day.plusDays(1).atTime(time), cutoff.zone());
        }
    }
}
