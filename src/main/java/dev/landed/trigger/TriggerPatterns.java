package dev.landed.trigger;

import dev.landed.base.text.Glob;
import dev.landed.base.text.Spelling;
import dev.landed.base.yaml.Scalars;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** The {@code triggers} of a subscriber or a job: names, or patterns with {@code *}. */
public final class TriggerPatterns {
    public static final ValueType<String> TYPE = ValueTypes.reference(TriggerPatterns::pattern);

    private TriggerPatterns() {}

    /**
     * Refuses a name that no trigger has. A pattern may be waiting for its triggers, and so gets only a warning.
     *
     * @param unseen the names that may exist though they are not among {@code triggers}
     */
    public static void checkMatches(Value list, Set<String> triggers, Predicate<String> unseen) {
        for (Value item : list.items()) {
            TYPE.read(item)
                    .filter(pattern -> !triggers.contains(pattern) && !unseen.test(pattern))
                    // A name outside a team's prefix has been refused already.
                    .filter(pattern -> pattern.startsWith(item.place().load().prefix()))
                    .ifPresent(pattern -> {
                        if (!pattern.contains("*")) {
                            item.problem("is not the name of a trigger" + hint(pattern, triggers));
                        } else if (triggers.stream().noneMatch(trigger -> Glob.matches(pattern, trigger))) {
                            item.warn("matches no trigger" + hint(pattern, triggers));
                        }
                    });
        }
    }

    private static String pattern(String text) {
        String pattern = text.toLowerCase(Locale.ROOT);
        Scalars.require(pattern.matches("[a-z0-9*-]+"), "'" + text + "' is not a trigger's name or a pattern with *");
        return pattern;
    }

    private static String hint(String pattern, Set<String> triggers) {
        return Spelling.nearest(pattern, triggers)
                .map(nearest -> ". Did you mean " + nearest + "?")
                .orElse("");
    }
}
