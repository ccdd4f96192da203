package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What an event about a subject's alert says.
 *
 * @param job the job that is late, failed or stuck; null if the problem is the subject's own
 * @param cutoff for {@code late}, the tick that was missed
 * @param holdsUp the jobs that cannot run for the subject meanwhile
 * @param nextStep null when it closes
 * @param url the subject on the status page, if {@code http.public-url} is set
 */
public record AlertData(
        String trigger,
        String subject,
        ProblemKind problem,
        @Nullable String job,
        @Nullable Instant cutoff,
        Instant since,
        SortedMap<String, String> labels,
        List<String> holdsUp,
        String detail,
        @Nullable String nextStep,
        @JsonInclude(NON_NULL) @Nullable RootCause cause,
        @JsonInclude(NON_NULL) @Nullable String url,
        @JsonInclude(NON_NULL) @Nullable ProblemOutcome outcome)
        implements ProblemData {

    @Override
    public String headline() {
        return problem.headline(job == null ? subject : "Job " + job + " of " + subject);
    }

    @Override
    public AlertData closed(ProblemOutcome how) {
        String ended = "This alert has closed: " + headline() + ".";
        return new AlertData(
                trigger,
                subject,
                problem,
                job,
                cutoff,
                since,
                labels,
                holdsUp,
                ended,
                null,
                cause == null ? null : cause.withoutMessage(),
                url,
                how);
    }
}
