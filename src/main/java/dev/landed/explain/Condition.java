package dev.landed.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A subject in one word.
 *
 * @param name its state or, if it has a flag that is worse, that flag
 */
public record Condition(String name, Severity severity) {
    /** What subjects can be filtered by: a severity, or the name of a condition. */
    static final List<String> FILTERS = Stream.<Enum<?>[]>of(Severity.values(), State.values(), Flag.values())
            .flatMap(Stream::of)
            .map(Words::of)
            .distinct()
            .toList();

    private static final Map<String, Integer> RANKS = FILTERS.stream().collect(toMap(word -> word, FILTERS::indexOf));

    static final Comparator<Condition> WORST_FIRST = Comparator.comparing(Condition::severity)
            .thenComparing(condition -> requireNonNull(RANKS.get(condition.name())));

    boolean passes(String filter) {
        return filter.equals(name) || filter.equals(Words.of(severity));
    }
}
