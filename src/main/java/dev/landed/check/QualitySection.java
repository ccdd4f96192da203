package dev.landed.check;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Input;
import dev.landed.trigger.TableEntry;
import dev.landed.trigger.TimeRules;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the keys of a trigger that ask something of its rows. */
public final class QualitySection {
    public static final Keys KEYS = new Keys("quality");
    private static final Key<Optional<BigDecimal>> MAX_ROW_DROP = KEYS.optional(
            "max-row-drop",
            ValueTypes.text(QualitySection::percentage),
            "Holds the trigger while one of `tables` has this much fewer rows than at the last event, as in `20%`");

    private static final Key<Optional<Boolean>> SNAPSHOT = KEYS.optional(
            "snapshot",
            ValueTypes.BOOLEAN,
            "Whether events carry `as_of`, the time at which a job reads the tables. It is on with `checks` or `late-rows`. Write `true` yourself if the jobs do read at that time: a waiting run then starts even while newer rows are held");
    static final Key<List<Section>> CHECKS = KEYS.list(
            "checks",
            CheckEntry.KEYS.type(),
            "[Checks](good-data.md#checks) that the rows must pass before an event is made");
    private static final Key<Duration> RECHECK = KEYS.withDefault(
            "recheck",
            ValueTypes.DURATION,
            "10m",
            "After a check fails, the least time before the checks run again. After an error, the longest time");

    private static final Key<Optional<Section>> LATE_ROWS = KEYS.optional(
            "late-rows", LateRows.KEYS.type(), "Runs an interval again when its rows change after its event");

    private QualitySection() {}

    /** Reads them for a trigger, which is {@code paced} if something keeps it from firing at every refresh. */
    public static Quality read(
            Section trigger,
            List<Input> inputs,
            Map<TableName, String> timeColumns,
            TimeRules time,
            boolean paced,
            Optional<String> noReader) {
        List<Input> tables = inputs.stream().filter(Input::fires).toList();
        Optional<BigDecimal> maxRowDrop = trigger.get(MAX_ROW_DROP);
        if (maxRowDrop.isPresent()
                && !tables.isEmpty()
                && tables.stream().allMatch(table -> table.signal() == Signal.COMMIT)) {
            trigger.value(MAX_ROW_DROP).problem(TableEntry.NO_COMMIT);
        }
        List<DataCheck> checks = CheckEntry.read(
                trigger.get(CHECKS), inputs, trigger.get(SNAPSHOT).orElse(true));
        if (!checks.isEmpty()) {
            noReader.ifPresent(trigger.value(CHECKS)::problem);
            if (!paced) {
                trigger.value(CHECKS)
                        .warn(
                                "run at every refresh, which can keep their warehouse awake all day. Add min-interval, cutoff or fire-on: change");
            }
        }
        LateRows lateRows = trigger.get(LATE_ROWS)
                .map(section -> LateRows.read(section, timeColumns, time))
                .orElse(null);
        boolean snapshot = trigger.get(SNAPSHOT).orElse(!checks.isEmpty() || lateRows != null);
        if (lateRows != null) {
            noReader.ifPresent(trigger.value(LATE_ROWS)::problem);
            if (!snapshot) {
                trigger.value(SNAPSHOT)
                        .problem("cannot be false with late-rows, which must know exactly which rows a job has read");
            }
        }
        return new Quality(
                maxRowDrop.orElse(null),
                snapshot,
                trigger.get(SNAPSHOT).orElse(false),
                checks,
                trigger.get(RECHECK),
                lateRows);
    }

    private static BigDecimal percentage(String text) {
        if (!text.matches("(100|\\d{1,2}(\\.\\d{1,6})?) ?%")) {
            throw new IllegalArgumentException("must be a percentage from 0% to 100%, as in 20%");
        }
        return new BigDecimal(text.replace("%", "").strip());
    }
}
