package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an event about the end of a run says.
 *
 * @param subject the subject of the landed event that the run was for
 * @param event the id of that event
 * @param state {@code succeeded}, {@code failed} or {@code lost}
 * @param attempt the number of the last attempt, of which the other fields speak
 */
public record RunData(
        String job,
        String trigger,
        String subject,
        String event,
        String state,
        int attempt,
        String key,
        @Nullable String url,
        @Nullable String message,
        Instant startedAt,
        Instant endedAt,
        @JsonInclude(NON_NULL) @Nullable LandedInterval interval)
        implements EventData {

    /** The subject of the run events themselves, which have a sequence of their own. */
    public String eventSubject() {
        return "runs/" + job + "/" + subject;
    }

    @Override
    public String inAWord() {
        return state;
    }

    /** The trigger's subject in an {@link #eventSubject}. */
    static String subjectIn(String eventSubject) {
        return eventSubject.split("/", 3)[2];
    }
}
