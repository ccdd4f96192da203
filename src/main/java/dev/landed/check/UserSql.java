package dev.landed.check;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.snowflake.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL that the user wrote: a check's {@code sql} or {@code where}. It is put inside parentheses, in a statement of ours. */
public final class UserSql {
    /** Strings, quoted names and comments, in which nothing is syntax. A name may hold two dollars, which start no string. */
    private static final Pattern PIECE = Pattern.compile("(?s)(?<comment>/\\*.*?\\*/|(?:--|//)[^\\n]*+)"
            + "|'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|(?<![\\w$])\\$\\$.*?\\$\\$"
            + "|\\{\\{(?<placeholder>(?:\"[^\"]*+\"|[^{}\"])*+)}}");

    private static final Pattern TABLE = Pattern.compile("(?s)table(?:\\s++(.+))?");
    private static final Pattern UNCLOSED = Pattern.compile("['\"]|(?<![\\w$])\\$\\$|/\\*");
    private static final Pattern QUERY = Pattern.compile("(?i)[\\s(]*+(SELECT|WITH)\\b");
    private static final Pattern AGGREGATE =
            Pattern.compile("(?i)(?<![\\w$.])(COUNT|COUNT_IF|SUM|MIN|MAX|AVG)\\s*+\\(");

    /** With any of these, a SELECT of aggregates may give no row. */
    private static final Pattern DROPS_ROWS = Pattern.compile(
            "(?i)(?<![\\w$.])(GROUP\\s++BY|HAVING|OVER|QUALIFY|EXCEPT|MINUS|INTERSECT|PIVOT|MATCH_RECOGNIZE)\\b");

    /** A full name, of which any part may be quoted. */
    private static final Pattern BARE_TABLE =
            Pattern.compile("(?i)\\b(FROM|JOIN)\\s++[\\w$~]++\\.(?!INFORMATION_SCHEMA\\.)[\\w$~]++\\.[\\w$~]");

    private UserSql() {}

    /** Checks a whole SELECT, and takes off its final semicolon with any comment after it. */
    public static String query(String text) {
        String sql = text.replaceFirst(";\\s*+$", "").strip();
        String written = syntax(sql).stripTrailing();
        if (written.endsWith(";")) {
            sql = sql.substring(0, written.length() - 1).strip();
        }
        String syntax = syntax(fragment(sql));
        require(QUERY.matcher(syntax).lookingAt(), "must be a SELECT of the bad rows");
        String outer = withoutSubqueries(syntax);
        require(
                !AGGREGATE.matcher(outer).find() || DROPS_ROWS.matcher(outer).find(),
                "always gives one row, since it aggregates with no GROUP BY or HAVING, and each row counts as a failure."
                        + " Select the bad rows themselves, or add a condition such as HAVING COUNT(*) > 0");
        return sql;
    }

    /** Checks that the text stays inside its parentheses, or throws an IllegalArgumentException that says what is wrong. */
    public static String fragment(String text) {
        String syntax = syntax(fill(text, named -> "t"));
        require(!UNCLOSED.matcher(syntax).find(), "has a quote or a comment that is never closed");
        require(!syntax.contains(";") && !syntax.contains("->>"), "must be one statement, with no ; or ->> in it");
        require(!syntax.isBlank(), "has nothing but a comment");
        int depth = 0;
        for (int i = 0; i < syntax.length() && depth >= 0; i++) {
            depth += nesting(syntax.charAt(i));
        }
        require(depth == 0, "has parentheses that do not match");
        return text;
    }

    /** Whether it names the Information Schema, which Snowflake's EXPLAIN refuses. */
    public static boolean readsInformationSchema(String text) {
        return text.toUpperCase(Locale.ROOT).contains("INFORMATION_SCHEMA");
    }

    /** The table of each placeholder, which is empty for the check's own. */
    static List<Optional<TableName>> tablesIn(String text) {
        List<Optional<TableName>> tables = new ArrayList<>();
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            if (piece.group("placeholder") != null) {
                tables.add(table(piece.group("placeholder")));
            }
        }
        return tables;
    }

    /** Whether it names a table outside a placeholder, as far as that can be seen without parsing it. */
    static boolean namesATableItself(String text) {
        return BARE_TABLE.matcher(syntax(text)).find();
    }

    static String fill(String text, Function<Optional<TableName>, String> source) {
        Matcher piece = PIECE.matcher(text);
        return piece.replaceAll(found -> Matcher.quoteReplacement(
                piece.group("placeholder") == null ? found.group() : source.apply(table(piece.group("placeholder")))));
    }

    private static Optional<TableName> table(String placeholder) {
        Matcher table = TABLE.matcher(placeholder.strip());
        require(
                table.matches(),
                "has something between {{ and }} that is neither table nor table DATABASE.SCHEMA.NAME");
        return Optional.ofNullable(table.group(1)).map(TableName::parse);
    }

    /** The text at its own length, with spaces for comments, and tildes for strings, quoted names and placeholders. */
    private static String syntax(String text) {
        Matcher piece = PIECE.matcher(text);
        return piece.replaceAll(
                found -> (piece.group("comment") == null ? "~" : " ").repeat(found.end() - found.start()));
    }

    private static String withoutSubqueries(String syntax) {
        StringBuilder outer = new StringBuilder();
        Matcher query = QUERY.matcher(syntax);
        int start = query.lookingAt() ? query.end() : 0;
        int inside = 0;
        for (int i = start; i < syntax.length(); i++) {
            char next = syntax.charAt(i);
            if (inside > 0 || (next == '(' && query.region(i, syntax.length()).lookingAt())) {
                inside += nesting(next);
                outer.append(' ');
            } else {
                outer.append(next);
            }
        }
        return outer.toString();
    }

    private static int nesting(char next) {
        return next == '(' ? 1 : next == ')' ? -1 : 0;
    }
}
