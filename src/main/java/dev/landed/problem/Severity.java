package dev.landed.problem;

/** How much attention something needs, the most first. */
public enum Severity {
    /** Something is wrong, and may not fix by itself. */
    PROBLEM,
    /** An operator or a rule holds an event back on purpose. */
    HELD,
    /** There is nothing to announce. */
    OK;

    public Severity orWorse(Severity other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
