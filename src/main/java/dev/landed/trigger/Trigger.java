package dev.landed.trigger;

import dev.landed.check.Quality;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A named rule over tables.
 *
 * @param inputs the tables named under {@code tables} and {@code requires}
 * @param each empty, unless the trigger has one subject per matching dynamic table
 */
public record Trigger(
        String name,
        List<Input> inputs,
        List<TablePattern> each,
        List<TablePattern> exclude,
        Policy policy,
        Quality quality,
        Map<String, String> labels) {

    /** While dbt rebuilds a model, these hold the old and the unfinished table, and both go on refreshing. */
    private static final List<String> DBT_SUFFIXES = List.of("__dbt_backup", "__dbt_tmp");

    public TimeRules time() {
        return policy.time();
    }

    public boolean perTable() {
        return !each.isEmpty();
    }

    /** Whether {@code each} gives this dynamic table a subject. */
    public boolean selects(TableName table) {
        return each.stream().anyMatch(pattern -> pattern.matches(table))
                && exclude.stream().noneMatch(pattern -> pattern.matches(table))
                && DBT_SUFFIXES.stream().noneMatch(table.table().toLowerCase(Locale.ROOT)::endsWith);
    }

    /** Whether any subject of this trigger has the table as an input. */
    public boolean reads(TableName table) {
        return inputs.stream().anyMatch(input -> input.name().equals(table)) || selects(table);
    }

    /** The one subject of a trigger with {@code tables}. */
    public Subject subject() {
        return new Subject(name, this, inputs);
    }

    /** The subject that has this name. */
    public Subject subjectNamed(String subject) {
        return Subject.tableOf(subject).map(this::subject).orElseGet(this::subject);
    }

    /** The subject that {@code each} gives a table. If the table is also required, it keeps those limits. */
    public Subject subject(TableName table) {
        List<Input> all = new ArrayList<>();
        inputs.forEach(input -> all.add(input.name().equals(table) ? input.firing() : input));
        if (all.stream().noneMatch(Input::fires)) {
            all.add(Input.of(table));
        }
        return new Subject(name + '/' + table, this, all);
    }

    /** Only refresh history can show that an interval needs no event. Without it, each gets one. */
    public Trigger withoutHistory() {
        return policy.fireOn() == Policy.FireOn.REFRESH || time().cutoff() == null
                ? this
                : new Trigger(
                        name,
                        inputs,
                        each,
                        exclude,
                        new Policy(
                                policy.when(),
                                Policy.FireOn.REFRESH,
                                policy.minInterval(),
                                policy.maxSkew(),
                                policy.settle(),
                                policy.firstRun(),
                                time()),
                        quality,
                        labels);
    }
}
