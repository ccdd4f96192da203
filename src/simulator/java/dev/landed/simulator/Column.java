package dev.landed.simulator;

import java.util.List;
import java.util.stream.Stream;

/** A result's column. */
record Column(String label, SqlType type) {

    /** Reads {@code "name rows:FIXED"}: labels separated by spaces, with a type unless it is text. */
    static List<Column> list(String spec) {
        return Stream.of(spec.strip().split("\\s+"))
                .map(item -> item.split(":", 2))
                .map(pair -> new Column(pair[0], pair.length == 1 ? SqlType.TEXT : SqlType.valueOf(pair[1])))
                .toList();
    }
}
