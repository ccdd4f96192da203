package dev.landed.event;

import dev.landed.check.CheckResult;
import org.jspecify.annotations.Nullable;

/**
 * One check of a landed event.
 *
 * @param failures null if a check with {@code severity: warn} could not answer
 */
public record LandedCheck(
        String name, CheckResult.Verdict outcome, @Nullable Long failures) {

    static LandedCheck of(CheckResult result) {
        return new LandedCheck(result.name(), result.outcome(), result.failures());
    }
}
