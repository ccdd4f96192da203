package dev.landed.trigger;

import dev.landed.snowflake.TablePattern;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The first complete read of a trigger with {@code first-run: skip}. What had landed by then is no news.
 *
 * @param each the trigger's patterns at the time, which later edits do not change
 */
public record Baseline(Instant takenAt, List<TablePattern> each, List<TablePattern> exclude) {

    public static Baseline of(Trigger trigger, Instant now) {
        return new Baseline(now, trigger.each(), trigger.exclude());
    }

    /**
     * The cursor with which a subject that has none begins.
     *
     * @param taken the trigger's baseline, or null if the present read is to be it
     */
    public static Cursor firstCursor(Subject subject, @Nullable Baseline taken, Function<Input, TableState> readings) {
        boolean skips = subject.trigger().policy().firstRun() == Policy.FirstRun.SKIP
                && (taken == null || taken.overlooked(subject, readings));
        return skips ? Cursor.skipping(subject, readings) : Cursor.NONE;
    }

    /** Whether the baseline would have listed the subject's table as it is now, had the role been able to see it. */
    private boolean overlooked(Subject subject, Function<Input, TableState> readings) {
        return subject.inputs().stream()
                .filter(Input::fires)
                .allMatch(input -> each.stream().anyMatch(pattern -> pattern.matches(input.name()))
                        && exclude.stream().noneMatch(pattern -> pattern.matches(input.name()))
                        && readings.apply(input) instanceof TableState.Filled filled
                        && filled.version() instanceof Version.Refresh refresh
                        && refresh.createdOn().isBefore(takenAt)
                        && refresh.dataTimestamp().isBefore(takenAt));
    }
}
