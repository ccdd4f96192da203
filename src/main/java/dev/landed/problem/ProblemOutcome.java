package dev.landed.problem;

import dev.landed.base.text.Words;

/** How a problem ended. */
public enum ProblemOutcome {
    /** The thing that failed has since worked. */
    RECOVERED,
    PAUSED,
    /** What it was about is no longer configured or watched. */
    REMOVED,
    /** An operator gave the work up, or went past the problem. */
    DISMISSED;

    /** The word with which a message begins. */
    public String heading() {
        return name().charAt(0) + Words.of(this).substring(1);
    }
}
