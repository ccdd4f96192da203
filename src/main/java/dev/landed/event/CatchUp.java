package dev.landed.event;

/** Which of a subject's events a subscriber or a job gets when it has fallen behind. */
public enum CatchUp {
    ALL,
    LATEST
}
