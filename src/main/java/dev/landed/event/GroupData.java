package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message to one subscriber about a group of alerts: that some have opened, or that the last has closed.
 *
 * @param key the same in every event of the group
 * @param since when the group opened
 * @param details the sentences of the first few alerts that this message is about
 * @param more how many further alerts it is about
 * @param holdsUp the triggers and jobs that wait meanwhile
 */
public record GroupData(
        String subscriber,
        String key,
        Instant since,
        String headline,
        List<String> details,
        int more,
        List<String> holdsUp,
        @Nullable String nextStep,
        @JsonInclude(NON_NULL) @Nullable RootCause cause,
        @JsonInclude(NON_NULL) @Nullable String url,
        @JsonInclude(NON_NULL) @Nullable ProblemOutcome outcome)
        implements EventData {

    /** A message that is a headline and nothing more. */
    public static GroupData brief(
            String subscriber, String key, Instant since, String headline, @Nullable ProblemOutcome outcome) {
        return new GroupData(subscriber, key, since, headline, List.of(), 0, List.of(), null, null, null, outcome);
    }

    /** A group's events share a queue, so that its recovery cannot pass its opening. */
    public String eventSubject() {
        return "groups/" + subscriber + "/" + key;
    }

    @Override
    public String inAWord() {
        return "alerts";
    }
}
