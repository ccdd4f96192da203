package dev.landed.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens by Snowflake's rules for identifiers, strings and comments. */
final class Lexer {
    enum Kind {
        WORD,
        QUOTED,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    /** A word's text is in upper case; a string's or a quoted identifier's has its escapes undone. */
    record Token(Kind kind, String text, int start, int end) {}

    private static final Pattern NEXT = Pattern.compile(
            "(?<skip>\\s+|(?:--|//)[^\\n]*|/\\*.*?\\*/)|(?<word>[A-Za-z_][A-Za-z0-9_$]*)|(?<number>\\d+(?:\\.\\d+)?)"
                    + "|\\$\\$(?<raw>.*?)\\$\\$|=>|::|<=|>=|<>|!=|.",
            Pattern.DOTALL);
    private static final Pattern CODE_ESCAPE = Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}|[0-7]{3}");

    private final String sql;
    private int at;

    private Lexer(String sql) {
        this.sql = sql;
    }

    static List<Token> scan(String sql) {
        return new Lexer(sql).scan();
    }

    private List<Token> scan() {
        List<Token> tokens = new ArrayList<>();
        Matcher next = NEXT.matcher(sql);
        while (next.find(at)) {
            int start = at;
            at = next.end();
            String text = next.group();
            if (next.group("word") != null) {
                tokens.add(new Token(Kind.WORD, text.toUpperCase(Locale.ROOT), start, at));
            } else if (next.group("number") != null) {
                tokens.add(new Token(Kind.NUMBER, text, start, at));
            } else if (next.group("raw") != null) {
                tokens.add(new Token(Kind.STRING, next.group("raw"), start, at));
            } else if (text.equals("'") || text.equals("\"")) {
                String content = until(text.charAt(0));
                tokens.add(new Token(text.equals("'") ? Kind.STRING : Kind.QUOTED, content, start, at));
            } else if (next.group("skip") == null) {
                tokens.add(new Token(Kind.SYMBOL, text, start, at));
            }
        }
        tokens.add(new Token(Kind.END, "<EOF>", at, at));
        return tokens;
    }

    private String until(char quote) {
        var text = new StringBuilder();
        while (at < sql.length()) {
            char c = sql.charAt(at++);
            if (c == '\\' && quote == '\'' && at < sql.length()) {
                text.append(escaped());
            } else if (c != quote) {
                text.append(c);
            } else if (at < sql.length() && sql.charAt(at) == quote) {
                text.append(sql.charAt(at++));
            } else {
                return text.toString();
            }
        }
        throw SnowflakeError.compilation(1003, "42000", "parse error near '<EOF>'.");
    }

    private char escaped() {
        Matcher code = CODE_ESCAPE.matcher(sql).region(at, sql.length());
        if (code.lookingAt()) {
            at = code.end();
            String digits = code.group();
            return (char)
                    (Character.isDigit(digits.charAt(0))
                            ? Integer.parseInt(digits, 8)
                            : Integer.parseInt(digits.substring(1), 16));
        }
        char c = sql.charAt(at++);
        int known = "bfnrt0".indexOf(c);
        return known < 0 ? c : "\b\f\n\r\t\0".charAt(known);
    }
}
