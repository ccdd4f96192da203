package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.problem.Advice;
import dev.landed.snowflake.Signal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Puts into words why a table gives no data. */
final class TableAdvice {
    private TableAdvice() {}

    /** For tables or patterns that no read vouches for. {@code consequence} ends the first sentence. */
    static Advice unreachable(String what, Optional<Status.ScopeStatus> scope, String consequence) {
        return scope.filter(failing -> failing.fault() != null)
                .map(
                        failing -> new Advice(
                                what + " cannot be read" + consequence + ". The last read of " + failing.name()
                                        + " failed: " + Phrases.sentence(String.valueOf(failing.fault())),
                                "Landed keeps trying, and loses nothing meanwhile. If it lasts, run landed doctor beside the daemon to test its login and grants."))
                .orElseGet(
                        () -> new Advice(
                                what + " has not been read yet" + consequence + ".",
                                "The first read takes a moment after a start or an edit. If it lasts, look at the leader's log."));
    }

    static Advice notVisible(Config config, List<TableStatus> tables, String consequence) {
        boolean commit = tables.stream().allMatch(table -> table.signal() == Signal.COMMIT);
        String guess = Phrases.list(tables.stream()
                .map(TableStatus::nearest)
                .filter(Objects::nonNull)
                .distinct()
                .toList());
        return new Advice(
                names(tables) + (tables.size() == 1 ? " is" : " are") + " not visible to " + role(config) + consequence
                        + ". "
                        + (tables.size() == 1 ? "It" : "Each") + " was dropped or misspelt, or the role lacks "
                        + (commit ? "SELECT" : "MONITOR") + " on it."
                        + (guess.isEmpty() ? "" : " Did you mean " + guess + "?"),
                "Check the name, then run landed doctor, which prints the GRANT that would fix it."
                        + (commit ? "" : " A plain table or a view needs signal: commit."));
    }

    static Advice neverRefreshed(List<TableStatus> tables, String consequence) {
        return new Advice(
                names(tables) + (tables.size() == 1 ? " has" : " have") + " never refreshed" + consequence
                        + ". A table that is new, or was just replaced, has no data until its first refresh lands.",
                "Wait for that refresh, or start it in Snowflake: " + refresh(tables));
    }

    /** The statement that refreshes the first of the tables. */
    static String refresh(List<TableStatus> tables) {
        return "ALTER DYNAMIC TABLE " + tables.get(0).name() + " REFRESH";
    }

    static String resume(TableStatus table) {
        return "A suspended table does not refresh by itself. Once its cause is fixed: ALTER DYNAMIC TABLE "
                + table.name() + " RESUME";
    }

    static String role(Config config) {
        String role = config.snowflake().role();
        String user = config.snowflake().user();
        return role == null
                ? "the default role of " + (user == null ? "the token's user" : "user " + user)
                : "role " + role;
    }

    static String names(List<TableStatus> tables) {
        return Phrases.list(tables.stream().map(TableStatus::name).toList());
    }
}
