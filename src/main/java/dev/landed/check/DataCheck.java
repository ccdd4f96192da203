package dev.landed.check;

import dev.landed.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a trigger's {@code checks}.
 *
 * @param table null for the table that {@code each} gave the subject
 * @param where the user's own SQL, which chooses the rows to look at
 * @param blocking false for {@code severity: warn}
 */
public record DataCheck(
        String name,
        @Nullable TableName table,
        Expectation expectation,
        @Nullable String where,
        long maxFailures,
        boolean blocking) {

    /** This check, for a subject of an {@code each} trigger. */
    public DataCheck on(TableName own) {
        return table != null ? this : new DataCheck(name, own, expectation, where, maxFailures, blocking);
    }

    public CheckResult counted(long failures) {
        CheckResult.Verdict tooMany = blocking ? CheckResult.Verdict.FAILED : CheckResult.Verdict.WARNED;
        return new CheckResult(name, failures <= maxFailures ? CheckResult.Verdict.PASSED : tooMany, failures, null);
    }

    public CheckResult unanswered(String cause) {
        return new CheckResult(name, CheckResult.Verdict.ERROR, null, cause);
    }
}
