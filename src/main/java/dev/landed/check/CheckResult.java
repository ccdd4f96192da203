package dev.landed.check;

import org.jspecify.annotations.Nullable;

/**
 * How one check ended. It never holds a row, or a value from one.
 *
 * @param failures null if the check could not answer
 * @param cause why it could not
 */
public record CheckResult(
        String name,
        Verdict outcome,
        @Nullable Long failures,
        @Nullable String cause) {

    public enum Verdict {
        PASSED,
        /** It counted too many failures, and has {@code severity: warn}. */
        WARNED,
        FAILED,
        ERROR
    }
}
