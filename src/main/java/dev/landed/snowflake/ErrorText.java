package dev.landed.snowflake;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How much of Snowflake's error texts is kept. One can quote a row, as in "Numeric value 'x' is not recognized". The code
 * alone decides, since Snowflake also puts "SQL compilation error" in front of a refresh's error that quotes a row.
 */
public enum ErrorText {
    /** Only the texts that name objects alone. */
    SAFE,
    FULL;

    /** What may be said of a failed refresh. Its code is a number, or a word such as UPSTREAM_FAILED. */
    @Nullable
    String ofRefresh(String code, @Nullable String text) {
        int number = code.matches("\\d{1,6}") ? Integer.parseInt(code) : 0;
        return text == null || this == FULL || ErrorCodes.NAME_OBJECTS_ALONE.contains(number)
                ? text
                : inOurWords(number > 0 ? sixDigits(number) : code, number);
    }

    /** What may be said of a failed statement on users' tables or views, whose rows Snowflake may have read for it. */
    ReadFailure ofStatement(ReadFailure failure) {
        int code = failure.code();
        boolean kept = this == FULL
                || failure.kind() != ReadFailure.Kind.STATEMENT
                || ErrorCodes.ofCompilation(code)
                || ErrorCodes.NAME_OBJECTS_ALONE.contains(code);
        return kept
                ? failure
                : new ReadFailure(
                        failure.kind(), code, "Snowflake rejected a statement. " + inOurWords(sixDigits(code), code));
    }

    private static String inOurWords(String shownCode, int code) {
        return "%s%s. The full text may quote a row, so it stays in Snowflake's query history."
                .formatted(meaning(code), shownCode.isEmpty() ? "" : " (error " + shownCode + ")");
    }

    private static String sixDigits(int code) {
        return String.format(Locale.ROOT, "%06d", code);
    }

    /** Our own words for a code, which quote nothing. */
    static String meaning(int code) {
        return switch (code) {
            case 603 -> "Snowflake had an internal error";
            case 604, 630, 2724 -> "The query was cancelled, or ran out of time";
            case ErrorCodes.SYNTAX -> "The SQL has a syntax error";
            case ErrorCodes.BROKEN_VIEW -> "A view no longer compiles";
            case 2140, 2141 -> "A function does not exist";
            case ErrorCodes.NOT_INITIALIZED -> "A dynamic table has never refreshed";
            case 2753 -> "The refresh of an input failed";
            case 100035 -> "A value is not a valid timestamp";
            case 100037 -> "A value is not a valid boolean";
            case 100038 -> "A value is not a valid number";
            case 100039, 100046 -> "A number is too large for its type";
            case 100040 -> "A value is not a valid date";
            case 100051 -> "A number was divided by zero";
            case 100069 -> "A value is not valid JSON";
            case 100071 -> "A variant could not be cast";
            case 100072 -> "A column that allows no NULL got one";
            case 100078 -> "A text is too long for its column";
            default -> "The query failed";
        };
    }
}
