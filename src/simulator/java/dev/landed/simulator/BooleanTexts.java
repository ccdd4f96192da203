package dev.landed.simulator;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Snowflake casts a text that is compared with a BOOLEAN column. H2 refuses the comparison, so this casts it first. */
final class BooleanTexts {
    private static final String TEXT = "'(?:[^']++|'')*+'";
    private static final String NAME = "\"(?:[^\"]++|\"\")*+\"|[\\w$]++";
    private static final String SIGN = "\\s*+(?:=|<>|!=)\\s*+";

    /** A name with the texts that it is compared with, if any; or a text, with the name after it, if any. */
    private static final Pattern COMPARISON = Pattern.compile(
            "(?<left>%1$s)(?:%3$s%2$s|\\s*+(?:NOT\\s++)?IN\\s*+\\((?:\\s*+%2$s\\s*+,?)++\\))?|%2$s(?:%3$s(?:(?:%1$s)\\.)*(?<right>%1$s))?"
                    .formatted(NAME, TEXT, SIGN));

    private static final Pattern NAME_OR_TEXT = Pattern.compile(NAME + "|" + TEXT);
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "on", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "off", "0");

    private BooleanTexts() {}

    /** The query, in H2's dialect, with TRUE or FALSE for each such text. */
    static String cast(String sql, List<Rows> tables) {
        Matcher comparison = COMPARISON.matcher(sql);
        return comparison.replaceAll(found -> {
            String name = comparison.group(comparison.group("left") == null ? "right" : "left");
            return Matcher.quoteReplacement(
                    name != null && isBoolean(name.replaceAll("^\"|\"$", "").replace("\"\"", "\""), tables)
                            ? NAME_OR_TEXT
                                    .matcher(found.group())
                                    .replaceAll(piece -> Matcher.quoteReplacement(cast(piece.group())))
                            : found.group());
        });
    }

    private static boolean isBoolean(String column, List<Rows> tables) {
        List<Object> cells = tables.stream()
                .filter(rows -> rows.columns.contains(column))
                .flatMap(rows -> rows.values.stream().map(row -> row[rows.columns.indexOf(column)]))
                .filter(Objects::nonNull)
                .toList();
        return !cells.isEmpty() && cells.stream().allMatch(Boolean.class::isInstance);
    }

    private static String cast(String piece) {
        if (!piece.startsWith("'")) {
            return piece;
        }
        String word = piece.substring(1, piece.length() - 1).toLowerCase(Locale.ROOT);
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw new SnowflakeError(100037, "22018", "Boolean value " + piece + " is not recognized");
        }
        return TRUE.contains(word) ? " TRUE " : " FALSE ";
    }
}
