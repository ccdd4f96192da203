package dev.landed.simulator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement returns. The rows are a snapshot, so they can be sent without the account's lock. */
record Result(List<Column> columns, List<@Nullable Object[]> rows) {
    static @Nullable Object[] row(@Nullable Object... cells) {
        return cells;
    }
}
