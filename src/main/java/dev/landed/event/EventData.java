package dev.landed.event;

/** The {@code data} of an event. A record's components are its JSON fields, in their order and in snake case. */
public sealed interface EventData permits LandedData, RunData, ProblemData, GroupData {

    /** Why the event was made, in one word: a reason or a problem. */
    String inAWord();
}
