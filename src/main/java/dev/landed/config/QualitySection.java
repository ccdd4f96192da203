package dev.landed.config;

import dev.landed.check.Quality;
import dev.landed.table.Signal;
import dev.landed.trigger.Input;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.Section;
import dev.landed.yaml.ValueTypes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Reads the keys of a trigger that ask something of its rows. */
final class QualitySection {
    static final Keys KEYS = new Keys("quality");
    private static final Key<Optional<BigDecimal>> MAX_ROW_DROP = KEYS.optional(
            "max-row-drop",
            ValueTypes.text(QualitySection::percentage),
            "Holds the trigger while one of `tables` has this much fewer rows than at the last event, as in `20%`");

    private QualitySection() {}

    /** @param tables those under {@code tables}, of which an {@code each} trigger has none */
    static Quality read(Section trigger, List<Input> tables) {
        Optional<BigDecimal> maxRowDrop = trigger.get(MAX_ROW_DROP);
        if (maxRowDrop.isPresent()
                && !tables.isEmpty()
                && tables.stream().allMatch(table -> table.signal() == Signal.COMMIT)) {
            trigger.value(MAX_ROW_DROP).problem(TableEntry.NO_COMMIT);
        }
        return new Quality(maxRowDrop.orElse(null), false, List.of(), Quality.ANY.recheck());
    }

    private static BigDecimal percentage(String text) {
        if (!text.matches("(100|\\d{1,2}(\\.\\d{1,6})?) ?%")) {
            throw new IllegalArgumentException("must be a percentage from 0% to 100%, as in 20%");
        }
        return new BigDecimal(text.replace("%", "").strip());
    }
}
