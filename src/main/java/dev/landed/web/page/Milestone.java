package dev.landed.web.page;

import dev.landed.problem.Severity;
import org.jspecify.annotations.Nullable;

/**
 * One step between a refresh and a finished job, in a few words.
 *
 * @param severity null for what is neither good nor bad, such as a run that has yet to end
 * @param link to the section that says more
 */
record Milestone(String label, @Nullable Severity severity, String text, String detail, String link) {
    public String symbol() {
        return severity == null ? "neutral" : Formats.word(severity);
    }
}
