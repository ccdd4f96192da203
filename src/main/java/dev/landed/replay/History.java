package dev.landed.replay;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The refreshes of some tables over a period, with each table's last one before it where Snowflake still had that. */
public final class History {
    final Instant from;
    final Instant until;

    /** How far back a table's last refresh before the period was looked for. */
    final Instant oldestRead;

    /** The names that were looked for. One that matches and is in neither of the next two was not visible. */
    final List<TablePattern> covers;

    final Map<TableName, TableHistory> tables;

    /** The tables that a pattern matched and that were not read, since every trigger excluded them. */
    final Set<TableName> leftOut;

    History(
            Instant from,
            Instant until,
            Instant oldestRead,
            List<TablePattern> covers,
            Map<TableName, TableHistory> tables,
            Set<TableName> leftOut) {
        this.from = from;
        this.until = until;
        this.oldestRead = oldestRead;
        this.covers = covers;
        this.tables = tables;
        this.leftOut = leftOut;
    }

    public Instant from() {
        return from;
    }

    public Instant until() {
        return until;
    }

    /** The same history over the later part of its period. */
    public History since(Instant start) {
        return start.isAfter(from) ? new History(start, until, oldestRead, covers, tables, leftOut) : this;
    }

    boolean covers(TableName table) {
        return tables.containsKey(table) || (!leftOut.contains(table) && covers(TablePattern.exactly(table)));
    }

    /** A pattern that matches another's text, stars included, matches all that the other does. */
    boolean covers(TablePattern pattern) {
        TableName text = new TableName(pattern.database(), pattern.schema(), pattern.table());
        return covers.stream().anyMatch(covering -> covering.matches(text));
    }
}
