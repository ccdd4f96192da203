package dev.landed.store;

import dev.landed.trigger.State;
import java.time.Instant;
import java.util.List;

/**
 * Where a subject stands.
 *
 * @param since when it came into this state
 * @param blockers the tables that hold it; for an {@code each} trigger's own row, the patterns that match nothing
 */
public record SubjectState(String subject, State state, Instant since, List<String> blockers) {}
