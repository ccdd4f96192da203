package dev.landed.check;

import dev.landed.snowflake.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL that the user wrote: a check's {@code sql} or {@code where}. It is put inside parentheses, in a statement of ours. */
public final class UserSql {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*+((?:\"[^\"]*+\"|[^{}\"])*+)}}");
    private static final Pattern TABLE = Pattern.compile("(?s)table(?:\\s++(.+))?");

    /** Strings, quoted names and comments, in which nothing is syntax. A name may hold two dollars, which start no string. */
    private static final Pattern OPAQUE = Pattern.compile(
            "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|(?<![\\w$])\\$\\$.*?\\$\\$|/\\*.*?\\*/|(?:--|//)[^\\n]*+");

    private static final Pattern UNCLOSED = Pattern.compile("['\"]|(?<![\\w$])\\$\\$|/\\*");
    private static final Pattern QUERY = Pattern.compile("(?is)[\\s(]*+(SELECT|WITH)\\b.*");

    private UserSql() {}

    /** Checks a whole SELECT, and takes off its final semicolon. */
    public static String query(String text) {
        String sql = fragment(text.replaceFirst(";\\s*+$", "").strip());
        require(QUERY.matcher(syntax(sql)).matches(), "must be a SELECT of the bad rows");
        return sql;
    }

    /** Checks that the text stays inside its parentheses, or throws an IllegalArgumentException that says what is wrong. */
    public static String fragment(String text) {
        String syntax = syntax(fill(text, named -> "t"));
        require(!UNCLOSED.matcher(syntax).find(), "has a quote or a comment that is never closed");
        require(!syntax.contains(";") && !syntax.contains("->>"), "must be one statement, with no ; or ->> in it");
        int depth = 0;
        for (int i = 0; i < syntax.length() && depth >= 0; i++) {
            depth += syntax.charAt(i) == '(' ? 1 : syntax.charAt(i) == ')' ? -1 : 0;
        }
        require(depth == 0, "has parentheses that do not match");
        return text;
    }

    /** The table of each placeholder, which is empty for the check's own. */
    static List<Optional<TableName>> tablesIn(String text) {
        return PLACEHOLDER.matcher(text).results().map(UserSql::table).toList();
    }

    static String fill(String text, Function<Optional<TableName>, String> source) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> Matcher.quoteReplacement(source.apply(table(match))));
    }

    private static Optional<TableName> table(MatchResult placeholder) {
        Matcher table = TABLE.matcher(placeholder.group(1).strip());
        require(
                table.matches(),
                "has something between {{ and }} that is neither table nor table DATABASE.SCHEMA.NAME");
        return Optional.ofNullable(table.group(1)).map(TableName::parse);
    }

    private static String syntax(String text) {
        return OPAQUE.matcher(text).replaceAll(" ");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
