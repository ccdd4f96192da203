package dev.landed.base.yaml;

/** A value refers to a variable or a file that is not here. */
public final class Unavailable extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unavailable(String message) {
        super(message);
    }
}
