package dev.landed.trigger;

import dev.landed.check.CheckResult;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the rule makes of a subject. */
public sealed interface Decision {

    /**
     * An event for each of the intervals or, if the trigger has no cutoff, one event.
     *
     * @param next the cursor after the last of them
     */
    record Fire(Reason reason, Cursor next, List<TableChange> tables, List<Interval> intervals, Checked checked)
            implements Decision {

        /** The same, as one decision for each event. */
        public List<Fire> each() {
            if (intervals.size() <= 1) {
                return List.of(this);
            }
            long first = next.sequence() - intervals.size() + 1;
            return IntStream.range(0, intervals.size())
                    .mapToObj(i -> new Fire(reason, next.at(first + i), tables, List.of(intervals.get(i)), checked))
                    .toList();
        }

        /** That of its last event. */
        public @Nullable Interval interval() {
            return intervals.isEmpty() ? null : intervals.get(intervals.size() - 1);
        }
    }

    /**
     * No live interval is due, but these versions have passed the gate and the checks, and so may serve past intervals.
     *
     * @param reach the time that the data of all {@code tables} has reached
     */
    record Cleared(List<TableChange> tables, Instant reach, Checked checked) implements Decision {}

    /**
     * What was found out about the rows before an event.
     *
     * @param asOf null without {@code snapshot}
     * @param skipped whether the trigger has checks, and {@code fire --force} went past them
     */
    record Checked(@Nullable Instant asOf, List<CheckResult> results, boolean skipped) {
        static final Checked NOTHING = new Checked(null, List.of(), false);
    }

    /** A hold, with the time at which the rule may answer otherwise even though no table has moved. */
    record Hold(State state, List<TableName> blockers, Optional<Instant> until) implements Decision {
        /** The same, to be looked at again no later than this. */
        public Hold endingBy(Instant time) {
            return new Hold(state, blockers, until.filter(time::isAfter).or(() -> Optional.of(time)));
        }
    }
}
