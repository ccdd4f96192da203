package dev.landed.snowflake;

import java.util.Set;

/**
 * A table as SHOW lists it, with the cells that the daemon does not use. Those are in upper case, or empty.
 *
 * @param columns every column of the reply, in lower case
 */
public record TableDescription(
        ListedTable observation,
        String state,
        String lag,
        boolean schedulerDisabled,
        String mode,
        String configuredMode,
        Set<String> columns) {

    public TableName name() {
        return observation.name();
    }
}
