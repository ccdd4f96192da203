package dev.landed.trigger;

import dev.landed.check.CheckResult;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the rule makes of a subject. */
public sealed interface Decision {

    /** {@code tick} is the newest that the versions reach, if the trigger has a cutoff. */
    record Fire(
            Reason reason,
            Cursor next,
            List<TableChange> tables,
            @Nullable Instant tick,
            Checked checked) implements Decision {}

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
    record Hold(State state, List<TableName> blockers, Optional<Instant> until) implements Decision {}
}
