package dev.landed.check;

import static java.util.Objects.requireNonNull;

import dev.landed.snowflake.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a trigger's {@code checks}.
 *
 * @param table null for the table that {@code each} gave the subject
 * @param where the user's own SQL, which chooses the rows to look at
 * @param blocking false for {@code severity: warn}
 * @param live true for its own {@code snapshot: false}
 */
public record DataCheck(
        String name,
        @Nullable TableName table,
        Expectation expectation,
        @Nullable String where,
        long maxFailures,
        boolean blocking,
        boolean live) {

    public static final Pattern LEGAL_NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,199}");

    /** One that reads at the round's {@code as_of}, if there is one. */
    public DataCheck(
            String name,
            @Nullable TableName table,
            Expectation expectation,
            @Nullable String where,
            long maxFailures,
            boolean blocking) {
        this(name, table, expectation, where, maxFailures, blocking, false);
    }

    /** This check, for a subject of an {@code each} trigger. */
    public DataCheck on(TableName own) {
        return table != null ? this : new DataCheck(name, own, expectation, where, maxFailures, blocking, live);
    }

    /** The tables that it reads, as far as Landed can tell. */
    public List<TableName> reads() {
        List<TableName> tables = new ArrayList<>(List.of(requireNonNull(table)));
        if (expectation instanceof Expectation.Relationships link) {
            tables.add(link.to());
        } else if (expectation instanceof Expectation.NoRows own) {
            UserSql.tablesIn(own.sql()).forEach(named -> named.ifPresent(tables::add));
        }
        UserSql.tablesIn(where == null ? "" : where).forEach(named -> named.ifPresent(tables::add));
        return tables.stream().distinct().toList();
    }

    /** Whether it reads its own table, and can hold the trigger. */
    boolean guardsItsTable() {
        return blocking
                && (!(expectation instanceof Expectation.NoRows own)
                        || UserSql.tablesIn(own.sql()).contains(Optional.empty()));
    }

    public CheckResult counted(long failures) {
        CheckResult.Verdict tooMany = blocking ? CheckResult.Verdict.FAILED : CheckResult.Verdict.WARNED;
        return new CheckResult(name, failures <= maxFailures ? CheckResult.Verdict.PASSED : tooMany, failures, null);
    }

    public CheckResult unanswered(String cause) {
        return new CheckResult(name, CheckResult.Verdict.ERROR, null, cause);
    }

    /** The store notices an edit by a hash of this text, so a key that a check does not use must not show in it. */
    @Override
    public String toString() {
        return "DataCheck[name=%s, table=%s, expectation=%s, where=%s, maxFailures=%s, blocking=%s%s]"
                .formatted(name, table, expectation, where, maxFailures, blocking, live ? ", live=true" : "");
    }
}
