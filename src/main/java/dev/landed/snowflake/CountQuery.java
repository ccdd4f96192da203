package dev.landed.snowflake;

import java.util.List;

/** A statement for the reader that gives one row of counts. */
public interface CountQuery {
    String sql();

    /** The names of the columns that have the counts. */
    List<String> columns();
}
