package dev.landed.config;

/** A value refers to a variable or a file that is not here. */
final class Unavailable extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unavailable(String message) {
        super(message);
    }
}
