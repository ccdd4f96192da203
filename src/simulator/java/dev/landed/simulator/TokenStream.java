package dev.landed.simulator;

import dev.landed.simulator.Lexer.Kind;
import dev.landed.simulator.Lexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A cursor over one statement. What it cannot take, it refuses with Snowflake's syntax error. */
final class TokenStream {
    private static final int LONGEST_IDENTIFIER = 255;
    private static final Set<String> RESERVED = Set.of("""
            ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT DROP ELSE EXISTS
            FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN INCREMENT INSERT INTERSECT INTO IS LIKE MINUS NOT NULL OF ON
            OR ORDER QUALIFY REGEXP REVOKE RLIKE ROW ROWS SAMPLE SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER
            UNION UNIQUE UPDATE VALUES WHENEVER WHERE WITH""".split("\\s+"));

    private final String sql;
    private final List<Token> tokens;
    private int at;

    TokenStream(String sql) {
        this.sql = sql;
        this.tokens = Lexer.scan(sql);
    }

    /** The parts of a name that is given as a value, where no word is reserved. None if it is not a name. */
    static List<String> nameIn(String text) {
        try {
            var tokens = new TokenStream(text);
            List<String> parts = new ArrayList<>();
            do {
                parts.add(tokens.anyIdentifier());
            } while (tokens.accept("."));
            return tokens.is(Kind.END) ? parts : List.of();
        } catch (SnowflakeError e) {
            return List.of();
        }
    }

    boolean is(Kind kind) {
        return tokens.get(at).kind() == kind;
    }

    /** Whether the token that many places ahead is this keyword or symbol. */
    boolean sees(int ahead, String text) {
        Token token = tokens.get(Math.min(at + ahead, tokens.size() - 1));
        return (token.kind() == Kind.WORD || token.kind() == Kind.SYMBOL)
                && token.text().equals(text);
    }

    boolean accept(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!sees(i, sequence[i])) {
                return false;
            }
        }
        at += sequence.length;
        return true;
    }

    void expect(String... sequence) {
        for (String text : sequence) {
            if (!accept(text)) {
                throw unexpected();
            }
        }
    }

    String take(Kind kind) {
        if (!is(kind)) {
            throw unexpected();
        }
        return tokens.get(at++).text();
    }

    Token next() {
        return tokens.get(at++);
    }

    /** Whether a space or a comment lies before the next token. */
    boolean followsAGap() {
        return at > 0 && tokens.get(at - 1).end() < tokens.get(at).start();
    }

    /** Whether these keywords and symbols come in a row, anywhere from here on. */
    boolean contains(String... sequence) {
        int start = at;
        boolean found = skipPast(sequence);
        at = start;
        return found;
    }

    /** Takes as much of a dotted name as there is, which may be nothing. */
    List<String> nameAhead() {
        List<String> parts = new ArrayList<>();
        while ((parts.isEmpty() || accept(".")) && atIdentifier()) {
            parts.add(anyIdentifier());
        }
        return parts;
    }

    long count() {
        if (!tokens.get(at).text().matches("\\d{1,18}")) {
            throw unexpected();
        }
        return Long.parseLong(take(Kind.NUMBER));
    }

    boolean atIdentifier() {
        return is(Kind.QUOTED)
                || (is(Kind.WORD) && !RESERVED.contains(tokens.get(at).text()));
    }

    String identifier() {
        if (!atIdentifier()) {
            throw unexpected();
        }
        return anyIdentifier();
    }

    List<String> name() {
        return separated(".", this::identifier);
    }

    <T> List<T> separated(String separator, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return items;
    }

    /** A key in a path, as it was written: those keep their case. */
    String key() {
        int start = at;
        return is(Kind.QUOTED)
                ? anyIdentifier()
                : sql.substring(
                        tokens.get(start).start(),
                        tokens.get(start).start() + take(Kind.WORD).length());
    }

    /** Moves past the next such keywords, if there are any. */
    boolean skipPast(String... sequence) {
        for (; !is(Kind.END); at++) {
            if (accept(sequence)) {
                return true;
            }
        }
        return false;
    }

    int mark() {
        return at;
    }

    void reset(int mark) {
        at = mark;
    }

    String textSince(int mark) {
        return sql.substring(tokens.get(mark).start(), tokens.get(at - 1).end());
    }

    /** Takes all that is left, as it was written. */
    String rest() {
        int start = tokens.get(at).start();
        at = tokens.size() - 1;
        return sql.substring(start);
    }

    /** How many bind variables lie behind the cursor. */
    long bindsPassed() {
        return tokens.subList(0, at).stream()
                .filter(t -> t.kind() == Kind.SYMBOL && t.text().equals("?"))
                .count();
    }

    void end() {
        accept(";");
        if (!is(Kind.END)) {
            throw unexpected();
        }
    }

    SnowflakeError unexpected() {
        return SnowflakeError.compilation(
                1003,
                "42000",
                "syntax error " + place(at) + " unexpected '" + tokens.get(at).text() + "'.");
    }

    SnowflakeError invalidIdentifier(String name) {
        return new SnowflakeError(
                904,
                "42000",
                "SQL compilation error: error " + place(at - 1) + "\ninvalid identifier '" + QualifiedName.quote(name)
                        + "'");
    }

    private String anyIdentifier() {
        int length = tokens.get(at).text().length();
        if (length == 0 || length > LONGEST_IDENTIFIER) {
            throw unexpected();
        }
        return take(is(Kind.QUOTED) ? Kind.QUOTED : Kind.WORD);
    }

    private String place(int token) {
        String before = sql.substring(0, tokens.get(token).start());
        long line = 1 + before.chars().filter(c -> c == '\n').count();
        return "line " + line + " at position " + (before.length() - before.lastIndexOf('\n') - 1);
    }
}
