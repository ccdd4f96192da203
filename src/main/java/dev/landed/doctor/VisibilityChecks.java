package dev.landed.doctor;

import dev.landed.base.text.Spelling;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.Trigger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the names and patterns that the role sees nothing of. Snowflake never says if the name or a grant is at fault. */
final class VisibilityChecks {
    private static final String NAME = "visibility";

    /** Each suggestion compares a name with every table, and a missing grant can hide thousands. */
    private static final int MOST_SUGGESTIONS = 20;

    private final Survey survey;
    private final Grants grants;
    private final List<String> candidates;
    private final List<Check> checks = new ArrayList<>();

    private record Wanted(TableName table, Signal signal) {}

    VisibilityChecks(Survey survey) {
        this.survey = survey;
        grants = survey.grants();
        candidates = survey.listed().keySet().stream().map(TableName::toString).toList();
    }

    List<Check> of(List<Trigger> triggers) {
        Map<Wanted, List<String>> holds = new LinkedHashMap<>();
        for (Trigger trigger : triggers) {
            trigger.inputs().stream()
                    .filter(input -> survey.reading(input) instanceof TableState.Absent)
                    .forEach(input -> holds.computeIfAbsent(
                                    new Wanted(input.name(), input.signal()), key -> new ArrayList<>())
                            .add(trigger.name()));
            trigger.each().forEach(pattern -> checkPattern(trigger, pattern));
        }
        holds.forEach((wanted, held) -> checks.add(missing(wanted, held)));
        if (checks.isEmpty() && survey.complete()) {
            checks.add(Check.ok(NAME, "Every named table is visible, and every pattern matches."));
        }
        return checks;
    }

    /** Only the store knows that a pattern once matched a table. It may have been dropped on purpose. */
    static List<Check> vanished(Survey survey, List<TableName> matched) {
        return matched.stream()
                .filter(table -> survey.reading(Input.of(table)) instanceof TableState.Absent)
                .map(table -> Check.warning(
                                NAME,
                                "%s matched a pattern, and is no longer visible to role %s. It was dropped, or the role lost MONITOR on it."
                                        .formatted(table, survey.grants().role()))
                        .fixedBy(survey.grants().monitor(table)))
                .toList();
    }

    private void checkPattern(Trigger trigger, TablePattern pattern) {
        if (!survey.wasRead(pattern.database(), pattern.schema())
                || survey.watched().stream()
                        .map(TableDescription::name)
                        .anyMatch(table -> pattern.matches(table) && trigger.selects(table))) {
            return;
        }
        String which = pattern + " of " + trigger.name();
        checks.add(
                survey.listed().keySet().stream().anyMatch(pattern::matches)
                        ? Check.failed(NAME, which + " matches only tables that are excluded.")
                        : Check.failed(
                                        NAME,
                                        which + " matches no dynamic table that role " + grants.role() + " can see.")
                                .fixedBy(grants.monitor(pattern)));
    }

    private Check missing(Wanted wanted, List<String> held) {
        TableName table = wanted.table();
        String message = "%s is not visible to role %s, so %s cannot fire. "
                .formatted(table, grants.role(), String.join(", ", held));
        if (wanted.signal() == Signal.COMMIT) {
            return Check.failed(
                            NAME,
                            message
                                    + "It does not exist, or the role lacks SELECT on it, which a rebuild drops unless it copies grants. For a view, write ON VIEW.")
                    .fixedBy(grants.select(table, survey.listed().containsKey(table)));
        }
        Optional<String> nearest =
                checks.size() < MOST_SUGGESTIONS ? Spelling.nearest(table.toString(), candidates) : Optional.empty();
        return Check.failed(
                        NAME,
                        message
                                + "It does not exist, is no dynamic table (use signal: commit), or the role lacks MONITOR on it."
                                + nearest.map(name -> " Did you mean " + name + "?")
                                        .orElse(""))
                .fixedBy(grants.monitor(table));
    }
}
