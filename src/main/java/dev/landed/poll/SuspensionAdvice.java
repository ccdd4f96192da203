package dev.landed.poll;

/** What Snowflake's reason for a suspension means for whoever is on call. */
final class SuspensionAdvice {
    private SuspensionAdvice() {}

    /** @param code Snowflake's reason code, or empty if it is not known */
    static String of(String code) {
        String advice = switch (code) {
            case "USER_SUSPENDED" -> "Someone suspended it. ALTER DYNAMIC TABLE ... RESUME starts it again.";
            case "SUSPENDED_DUE_TO_ERRORS" ->
                "Five scheduled refreshes failed in a row, and it never resumes by itself. Fix the cause in its refresh history, then resume it.";
            case "UPSTREAM_SUSPENDED_DUE_TO_ERRORS" ->
                "A table upstream was suspended by errors, and never resumes by itself. Fix and resume that one.";
            case "UPSTREAM_USER_SUSPENDED", "UPSTREAM_CLONED_AUTO_SUSPENDED" ->
                "A table upstream is suspended. Resume that one.";
            case "CLONED_AUTO_SUSPENDED" -> "A clone starts suspended. Resume it if it should refresh.";
            case "RG_REPLICA", "FG_REPLICA", "UPSTREAM_FG_REPLICA" ->
                "It is a replica, or reads one, and does not refresh in this account.";
            default ->
                "It does not refresh on schedule until it is resumed, and a table suspended by errors never resumes by itself.";
        };
        return advice + (code.isEmpty() ? "" : " Snowflake's reason is " + code + ".");
    }
}
