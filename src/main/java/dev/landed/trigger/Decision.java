package dev.landed.trigger;

import dev.landed.table.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the rule makes of a subject. */
public sealed interface Decision {

    record Fire(Reason reason, Cursor next, List<TableChange> tables) implements Decision {}

    /** A hold, with the time at which the rule may answer otherwise even though no table has moved. */
    record Hold(State state, List<TableName> blockers, Optional<Instant> until) implements Decision {}
}
