package dev.landed.base;

import dev.landed.base.text.Spelling;
import java.util.Collection;

/** A request that cannot be met. The message says why, and what to do. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final int FEW = 5;

    private final Kind kind;

    public enum Kind {
        /** It names something that does not exist. */
        UNKNOWN,
        /** It makes no sense for what it names. */
        INVALID,
        /** What it names is in no state for it. */
        CONFLICT,
        /** What it names is not the caller's to act on. */
        FORBIDDEN,
        /** It cannot be met for now, and may be asked again. */
        UNAVAILABLE
    }

    public Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static Refusal invalid(String message) {
        return new Refusal(Kind.INVALID, message);
    }

    public static Refusal unknown(String what, String name, Collection<String> known) {
        String hint = Spelling.nearest(name, known)
                .map(nearest -> " Did you mean " + nearest + "?")
                .orElse(
                        known.isEmpty() || known.size() > FEW
                                ? ""
                                : " The choices are: " + String.join(", ", known) + ".");
        return new Refusal(Kind.UNKNOWN, "There is no " + what + " named " + name + "." + hint);
    }

    public Kind kind() {
        return kind;
    }
}
