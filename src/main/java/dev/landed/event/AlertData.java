package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.base.text.Words;
import dev.landed.problem.AlertProblem;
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
 * @param nextStep null in a recovery
 * @param url the subject on the status page, if {@code http.public-url} is set
 */
public record AlertData(
        String trigger,
        String subject,
        AlertProblem problem,
        @Nullable String job,
        @Nullable Instant cutoff,
        Instant since,
        SortedMap<String, String> labels,
        List<String> holdsUp,
        String detail,
        @Nullable String nextStep,
        @JsonInclude(NON_NULL) @Nullable RootCause cause,
        @JsonInclude(NON_NULL) @Nullable String url)
        implements EventData {

    /** The subject of the alert events themselves, which have a sequence of their own. */
    public String eventSubject() {
        return "triggers/" + subject;
    }

    /** Such as {@code churn is late}. */
    public String headline() {
        String who = job == null ? subject : "Job " + job + " of " + subject;
        return who
                + switch (problem) {
                    case LATE -> " is late";
                    case JOB_FAILED -> " has failed";
                    case JOB_STUCK -> " is stuck";
                    case CHECK_FAILED -> " has failed a check";
                    case HELD -> " is held";
                };
    }

    /** The same alert, as its recovery tells it. */
    public AlertData recovered() {
        String ended = "This alert has closed: " + headline() + ".";
        return new AlertData(trigger, subject, problem, job, cutoff, since, labels, holdsUp, ended, null, cause, url);
    }

    @Override
    public String inAWord() {
        return Words.of(problem);
    }
}
