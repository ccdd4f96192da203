package dev.landed.explain;

import dev.landed.problem.Severity;

/** Something besides its state that stands between a subject's refreshes and its jobs. Causes come before effects. */
public enum Flag {
    NOT_VISIBLE(Severity.PROBLEM, "reads a table that is not visible"),
    SUSPENDED(Severity.PROBLEM, "reads a table that is suspended"),
    STALE(Severity.PROBLEM, "reads a table that is stale"),
    RECHECKING(Severity.PROBLEM, "is being checked again, after checks that did not pass"),
    CHECK_FAILED(Severity.PROBLEM, "has failed a check"),
    CHECK_ERROR(Severity.PROBLEM, "has a check that could not answer"),
    SKEWED(Severity.PROBLEM, "has been skewed for too long"),
    PARKED(Severity.PROBLEM, "has parked events"),
    UNDELIVERED(Severity.PROBLEM, "has an event whose subscriber is failing"),
    JOB_STUCK(Severity.PROBLEM, "has a job that is held up"),
    JOB_FAILED(Severity.PROBLEM, "has a job that failed"),
    LATE(Severity.PROBLEM, "has missed its deadline"),
    JOB_LATE(Severity.PROBLEM, "has a job that has missed its deadline"),
    OUT_OF_DATE(Severity.PROBLEM, "has no current read"),
    JOB_PAUSED(Severity.HELD, "has a job that is paused"),
    SUBSCRIBER_PAUSED(Severity.HELD, "has an event whose subscriber is paused");

    private final Severity severity;
    private final String predicate;

    Flag(Severity severity, String predicate) {
        this.severity = severity;
        this.predicate = predicate;
    }

    public Severity severity() {
        return severity;
    }

    /** The rest of a sentence that begins with the subject's name. */
    public String predicate() {
        return predicate;
    }
}
