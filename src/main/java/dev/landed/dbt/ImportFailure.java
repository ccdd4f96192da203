package dev.landed.dbt;

/** A manifest that gives no usable triggers. The message says why, and is fit to print. */
public final class ImportFailure extends Exception {
    private static final long serialVersionUID = 1;

    ImportFailure(String message) {
        super(message);
    }
}
