package dev.landed.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Snowflake's rules for writing a dotted name. */
public final class Identifiers {
    static final char REPLACEMENT = '\uFFFD';

    private static final int MAX_LENGTH = 255;
    private static final Pattern UNQUOTED = Pattern.compile("[A-Za-z_*][A-Za-z0-9_$*]*|[0-9$]*\\*[A-Za-z0-9_$*]*");

    private Identifiers() {}

    /** One part of a name as Snowflake stores it. Only an unquoted part can be {@code wild}. */
    record Part(String text, boolean wild) {}

    /** The identifier bare if Snowflake would read it back unchanged, and otherwise quoted. */
    public static String canonical(String identifier) {
        return isPlain(identifier) ? identifier : quoted(identifier);
    }

    /** The identifier in quotes, which is safe in SQL even when it is a reserved word. */
    public static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    /** Whether the identifier is text, and within Snowflake's limit on length. */
    static boolean isUsable(String identifier) {
        return storable(identifier).equals(identifier);
    }

    /** Reads the name of a column as SQL would: it folds to upper case unless it is in quotes. */
    public static String column(String written) {
        if (written.startsWith("\"") && (written.length() == 1 || !written.endsWith("\""))) {
            throw invalid(written, "has a quote that is never closed");
        }
        if (!written.startsWith("\"") && !isPlain(written.toUpperCase(Locale.ROOT))) {
            throw invalid(
                    written,
                    "is not a plain column name. Put it in double quotes, as in '\"Order Id\"'. An expression needs a sql check");
        }
        return part(written, written).text();
    }

    /** The identifier, cut to Snowflake's limit and with a replacement for whatever is not text. */
    static String storable(String identifier) {
        StringBuilder text = new StringBuilder();
        identifier
                .codePoints()
                .limit(MAX_LENGTH)
                .forEach(point -> text.appendCodePoint(
                        point == 0 || Character.getType(point) == Character.SURROGATE ? REPLACEMENT : point));
        return text.isEmpty() ? String.valueOf(REPLACEMENT) : text.toString();
    }

    /** Splits {@code database.schema.table}, or throws an IllegalArgumentException that says what is wrong. */
    static List<Part> threeParts(String name) {
        List<Part> parts = new ArrayList<>();
        boolean inQuotes = false;
        int start = 0;
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) == '"') {
                inQuotes = !inQuotes;
            } else if (name.charAt(i) == '.' && !inQuotes) {
                parts.add(part(name, name.substring(start, i).strip()));
                start = i + 1;
            }
        }
        if (inQuotes) {
            throw invalid(name, "has a quote that is never closed");
        }
        parts.add(part(name, name.substring(start).strip()));
        if (parts.size() != 3) {
            throw invalid(name, "must have three parts, as in database.schema.table, but has " + parts.size());
        }
        return parts;
    }

    /** Whether it is {@code [A-Z_][A-Z0-9_$]*}, as nearly every name is. */
    private static boolean isPlain(String identifier) {
        for (int i = 0; i < identifier.length(); i++) {
            char c = identifier.charAt(i);
            boolean mayBeFirst = (c >= 'A' && c <= 'Z') || c == '_';
            if (!mayBeFirst && (i == 0 || !((c >= '0' && c <= '9') || c == '$'))) {
                return false;
            }
        }
        return !identifier.isEmpty();
    }

    private static Part part(String name, String written) {
        if (written.length() <= MAX_LENGTH && isPlain(written)) {
            return new Part(written, false);
        }
        Part part = written.startsWith("\"") ? quotedPart(name, written) : unquotedPart(name, written);
        if (part.text().isEmpty()) {
            throw invalid(name, "has an empty part");
        }
        if (part.text().codePointCount(0, part.text().length()) > MAX_LENGTH) {
            throw invalid(name, "has a part longer than " + MAX_LENGTH + " characters");
        }
        if (part.text().indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(part.text())) {
            throw invalid(name, "has a character that is not text");
        }
        return part;
    }

    private static Part quotedPart(String name, String written) {
        String text = written.substring(1, written.length() - 1).replace("\"\"", "\"");
        if (!quoted(text).equals(written)) {
            throw invalid(name, "has text outside its quotes. A quote inside a name is written twice");
        }
        return new Part(text, false);
    }

    private static Part unquotedPart(String name, String written) {
        if (!written.isEmpty() && !UNQUOTED.matcher(written).matches()) {
            throw invalid(
                    name,
                    "needs double quotes around the part that has more than letters, digits, _ and $, or starts with a digit");
        }
        return new Part(written.toUpperCase(Locale.ROOT), written.contains("*"));
    }

    static IllegalArgumentException invalid(String name, String problem) {
        return new IllegalArgumentException("'" + name + "' " + problem);
    }
}
