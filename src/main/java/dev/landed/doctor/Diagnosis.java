package dev.landed.doctor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code doctor} found.
 *
 * @param forecast null if Snowflake could not be read in full
 */
public record Diagnosis(List<Check> checks, @Nullable Forecast forecast) {

    public long count(Check.Status status) {
        return checks.stream().filter(check -> check.status() == status).count();
    }

    public boolean healthy() {
        return count(Check.Status.FAILED) == 0;
    }
}
