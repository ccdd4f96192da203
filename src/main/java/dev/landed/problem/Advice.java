package dev.landed.problem;

import java.util.regex.Pattern;

/**
 * What happened and what follows from it, then what to do.
 *
 * @param needsAction false if all is as it should be, so that any problem's next step comes before this one
 */
public record Advice(String message, String nextStep, boolean needsAction) {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./-]+");

    public Advice(String message, String nextStep) {
        this(message, nextStep, true);
    }

    /** For when all is as it should be. {@code otherwise} is what someone who is still not content can do. */
    public static Advice nothingToDo(String message, String otherwise) {
        return new Advice(message, "Nothing to do. " + otherwise, false);
    }

    /** A name as a word of a command, quoted if a shell would change it. */
    public static String word(String name) {
        return PLAIN_WORD.matcher(name).matches() ? name : "'" + name.replace("'", "'\\''") + "'";
    }

    public static String fire(String subject) {
        return "landed fire " + word(subject);
    }

    /** The same, with a further sentence in its message. */
    public Advice and(String sentence) {
        return new Advice(message + " " + sentence, nextStep, needsAction);
    }
}
