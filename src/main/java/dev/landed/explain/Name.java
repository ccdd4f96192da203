package dev.landed.explain;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Refusal;
import dev.landed.snowflake.TableName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What someone typed to name a trigger, a subject or a table. Table names follow Snowflake's rules. */
public record Name(@Nullable String trigger, @Nullable TableName table) {
    /** What stands in a trigger's place in the subject of a table's health events. */
    private static final String TABLES = "tables";

    private static final Pattern SUBJECT = Pattern.compile("([A-Za-z0-9-]+)/(.*)", Pattern.DOTALL);

    public static Name parse(String text) {
        if (text.isBlank() || text.indexOf('\0') >= 0) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "Name a trigger, a subject (trigger/DB.SCHEMA.TABLE) or a table (DB.SCHEMA.TABLE).");
        }
        if (text.startsWith("scopes/")) {
            throw new Refusal(Refusal.Kind.INVALID, text + " is a scope. landed status lists it.");
        }
        Matcher subject = SUBJECT.matcher(text.strip());
        if (subject.matches()) {
            return new Name(subject.group(1).equals(TABLES) ? null : subject.group(1), table(subject.group(2)));
        }
        return text.contains(".") ? new Name(null, table(text)) : new Name(text.strip(), null);
    }

    static TableName table(String text) {
        try {
            return TableName.parse(text);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.INVALID, e.getMessage() + ".");
        }
    }

    /** The subject that its events have. */
    public String subject() {
        return requireNonNullElse(trigger, TABLES) + (table == null ? "" : "/" + table);
    }
}
