package dev.landed.simulator;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads a scenario's {@code rows}: a query, or {@code columns} and {@code values}. */
final class ScenarioRows {
    private ScenarioRows() {}

    static Rows read(Setting rows) {
        if (!rows.isMap()) {
            return rows.blamedFor(() -> Rows.from(rows.text()));
        }
        return Fields.read(rows, map -> {
            List<@Nullable Object[]> values = new ArrayList<>();
            map.items("values")
                    .forEach(row -> values.add(
                            row.items().stream().map(ScenarioRows::cell).toArray()));
            return Rows.of(map.get("columns").texts().toArray(String[]::new)).withAll(values);
        });
    }

    /** YAML's own types decide, so {@code 7} is a number and {@code "7"} is text. */
    private static @Nullable Object cell(Setting cell) {
        if (cell.isNull()) {
            return null;
        }
        String text = cell.text();
        Tag tag = cell.node().getTag();
        if ((tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
            return new BigDecimal(text);
        }
        if (tag.equals(Tag.BOOL) && text.matches("(?i)true|false")) {
            return cell.flag();
        }
        return tag.equals(Tag.TIMESTAMP) ? time(cell) : ((ScalarNode) cell.node()).getValue();
    }

    private static Object time(Setting cell) {
        String text = cell.text().replaceFirst(" ", "T");
        if (text.matches(".*:.*[Z+-].*")) {
            return cell.instant();
        }
        try {
            return text.contains(":") ? LocalDateTime.parse(text) : LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw cell.wrong(
                    "'" + cell.text() + "' is not a date or a time, such as 2026-05-07 or 2026-05-07T10:00:00");
        }
    }
}
