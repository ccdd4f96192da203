package dev.landed.trigger;

import dev.landed.check.DataCheck;
import dev.landed.snowflake.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What one cursor follows. Its inputs are kept in the run key's order. */
public record Subject(String name, Trigger trigger, List<Input> inputs) {
    public Subject {
        inputs = inputs.stream().sorted(Comparator.comparing(Input::name)).toList();
    }

    /** The trigger's checks, each with its table. */
    public List<DataCheck> checks() {
        List<DataCheck> checks = trigger.quality().checks();
        return checks.isEmpty()
                ? checks
                : tableOf(name)
                        .map(own -> checks.stream().map(check -> check.on(own)).toList())
                        .orElse(checks);
    }

    /** Most checks pass on no rows at all, so a table that is checked, or fires a trigger with checks, must have some. */
    public boolean needsRows(Input input) {
        return !trigger.quality().checks().isEmpty()
                && !Long.valueOf(0).equals(input.minRows())
                && (input.fires()
                        || checks().stream().anyMatch(check -> input.name().equals(check.table())));
    }

    /** The table in the name of an {@code each} subject. */
    public static Optional<TableName> tableOf(String subject) {
        int slash = subject.indexOf('/');
        return slash < 0 ? Optional.empty() : Optional.of(TableName.parse(subject.substring(slash + 1)));
    }

    public static String triggerOf(String subject) {
        int slash = subject.indexOf('/');
        return slash < 0 ? subject : subject.substring(0, slash);
    }
}
