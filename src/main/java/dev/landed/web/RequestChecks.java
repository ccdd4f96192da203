package dev.landed.web;

import static dev.landed.base.Refusal.invalid;

import dev.landed.base.Refusal;
import dev.landed.explain.WaitingRequests;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules for a request's values that their types do not express. */
public final class RequestChecks {
    private RequestChecks() {}

    static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw invalid(name + " is required.");
        }
        return value;
    }

    /** Checked here, since PostgreSQL would fail on a NUL as if the store were at fault. */
    public static String eventId(String text) {
        String id = text.strip();
        if (!id.matches("[rhaj]-[0-9a-f]{1,64}")) {
            throw invalid("'" + id
                    + "' is not an event's id, which is r-, h-, a- or j- and hex digits. landed events lists them.");
        }
        return id;
    }

    static String jobName(String text) {
        String name = text.strip();
        if (!name.matches("[A-Za-z0-9-]{1,200}")) {
            throw invalid("job must be a job's name, which has only letters, digits and hyphens.");
        }
        return name;
    }

    static Duration waitingTime(double seconds) {
        if (!(seconds >= 0 && seconds <= WaitingRequests.LONGEST_WAIT.toSeconds())) {
            throw invalid("wait must be from 0 to " + WaitingRequests.LONGEST_WAIT.toSeconds() + " seconds.");
        }
        return Duration.ofMillis(Math.round(seconds * 1_000));
    }

    /** The value of {@code to}, where none stands for all. */
    static List<String> receivers(@Nullable List<String> to) {
        if (to != null && (to.isEmpty() || to.stream().anyMatch(Objects::isNull))) {
            throw Refusal.invalid("to must name subscribers or jobs. Leave it out for all of the trigger's.");
        }
        return to == null ? List.of() : to;
    }
}
