package dev.landed.check;

import dev.landed.snowflake.TableName;
import java.util.List;

/** What a check expects. Columns are named as Snowflake stores them, and failures are counted as dbt counts them. */
public sealed interface Expectation {

    /** Counts the rows in which any of the columns is null. */
    record NotNull(List<String> columns) implements Expectation {}

    /** Counts the keys that appear more than once. A key with a null in it is left out. */
    record Unique(List<String> columns) implements Expectation {}

    /** Counts the distinct values that are not listed. Null is accepted. */
    record AcceptedValues(String column, List<String> values) implements Expectation {}

    /** Counts the rows whose column is neither null nor in the other table's field. */
    record Relationships(String column, TableName to, String field) implements Expectation {}

    /** Counts the rows of the user's own SELECT. */
    record NoRows(String sql) implements Expectation {}
}
