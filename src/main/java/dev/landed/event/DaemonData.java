package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an event about a problem of the daemon itself, or of a team, a subscriber or a job as a whole, says.
 *
 * @param name of what it is about. It is empty if the daemon has only one such thing
 */
public record DaemonData(
        ProblemKind problem,
        ProblemKind.About about,
        String name,
        Instant since,
        String detail,
        @Nullable String nextStep,
        @JsonInclude(NON_NULL) @Nullable String url,
        @JsonInclude(NON_NULL) @Nullable ProblemOutcome outcome)
        implements ProblemData {

    @Override
    public String headline() {
        return problem.headline(name);
    }

    @Override
    public DaemonData closed(ProblemOutcome how) {
        return new DaemonData(
                problem, about, name, since, "This alert has closed: " + headline() + ".", null, url, how);
    }
}
