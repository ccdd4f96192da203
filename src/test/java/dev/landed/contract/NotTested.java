package dev.landed.contract;

/** The account gives no way to put this question. The message says why. */
final class NotTested extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotTested(String why) {
        super(why);
    }
}
