package dev.landed.event;

import dev.landed.base.text.Words;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event says that opens or closes an alert. */
public sealed interface ProblemData extends EventData permits AlertData, HealthData, DaemonData {
    ProblemKind problem();

    Instant since();

    /** Such as {@code churn is late}. */
    String headline();

    String detail();

    /** The triggers or jobs that wait meanwhile. */
    default List<String> holdsUp() {
        return List.of();
    }

    @Nullable
    String nextStep();

    default @Nullable RootCause cause() {
        return null;
    }

    @Nullable
    String url();

    /** Null in the event that opens the alert. */
    @Nullable
    ProblemOutcome outcome();

    /** The same alert, as the event that closes it tells it. */
    ProblemData closed(ProblemOutcome how);

    @Override
    default String inAWord() {
        return Words.of(problem());
    }
}
