package dev.landed.problem;

/** What happened and what follows from it, then what to do. */
public record Advice(String message, String nextStep) {
    public static final String NOTHING = "Nothing to do. ";

    /** The command that fires a subject, with its name quoted if a shell would change it. */
    public static String fire(String name) {
        return "landed fire " + (name.matches("[\\w./-]+") ? name : "'" + name.replace("'", "'\\''") + "'");
    }
}
