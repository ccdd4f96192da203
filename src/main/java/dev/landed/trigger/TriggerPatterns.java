package dev.landed.trigger;

import dev.landed.base.text.Glob;
import dev.landed.base.text.Spelling;
import dev.landed.base.yaml.Located;
import dev.landed.base.yaml.Scalars;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The {@code triggers} of a subscriber or a job: names, or patterns with {@code *}. */
public final class TriggerPatterns {
    public static final ValueType<Located<String>> TYPE =
            ValueTypes.reference(TriggerPatterns::pattern).located();

    private TriggerPatterns() {}

    /** The patterns, with a warning for each that matches none of the triggers. */
    public static List<String> checked(List<Located<String>> patterns, Set<String> triggers) {
        patterns.forEach(pattern -> warnIfUnmatched(pattern, triggers));
        return patterns.stream().map(Located::value).toList();
    }

    private static String pattern(String text) {
        String pattern = text.toLowerCase(Locale.ROOT);
        Scalars.require(pattern.matches("[a-z0-9*-]+"), "'" + text + "' is not a trigger's name or a pattern with *");
        return pattern;
    }

    private static void warnIfUnmatched(Located<String> given, Set<String> triggers) {
        String pattern = given.value();
        if (!triggers.contains(pattern) && triggers.stream().noneMatch(trigger -> Glob.matches(pattern, trigger))) {
            given.place()
                    .warn("matches no trigger"
                            + Spelling.nearest(pattern, triggers)
                                    .map(nearest -> ". Did you mean " + nearest + "?")
                                    .orElse(""));
        }
    }
}
