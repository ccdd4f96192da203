package dev.landed.store;

import static java.util.stream.Collectors.joining;

import dev.landed.text.Words;
import dev.landed.trigger.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Which subjects to list, and in which order.
 *
 * @param text part of a subject's name, with ASCII letters in either case; empty for all
 * @param alsoTriggers triggers whose subjects match whatever their names
 */
public record SubjectSearch(
        String text,
        Set<String> alsoTriggers,
        @Nullable State state,
        @Nullable String trigger,
        Order order) {
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    /**
     * The subjects in the {@code first} states; then those of the {@code unwell} triggers, and those that are named for a
     * table with an incident; then the {@code last} states.
     */
    public record Order(List<State> first, Set<String> unwell, List<State> last) {}

    int count(Handle handle) {
        List<Object> values = new ArrayList<>();
        String sql = "SELECT count(*) FROM subjects WHERE " + where(values);
        return handle.select(sql, values.toArray()).mapTo(int.class).one();
    }

    List<String> page(Handle handle, int offset, int limit) {
        List<Object> values = new ArrayList<>();
        String sql = "SELECT name FROM subjects WHERE " + where(values) + " ORDER BY " + rank(values)
                + ", name LIMIT ? OFFSET ?";
        values.addAll(List.of(limit, offset));
        return handle.select(sql, values.toArray()).mapTo(String.class).list();
    }

    private String where(List<Object> values) {
        StringBuilder where = new StringBuilder("TRUE");
        if (state != null) {
            where.append(" AND state = ?");
            values.add(Words.of(state));
        }
        if (trigger != null) {
            where.append(" AND trigger_name = ?");
            values.add(trigger);
        }
        if (!text.isEmpty()) {
            // Both engines fold only ASCII in this column, so the pattern must too.
            String folded =
                    CAPITAL.matcher(text).replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
            values.add("%" + folded.replaceAll("[!%_]", "!$0") + "%");
            where.append(" AND (lower(name) LIKE ? ESCAPE '!' OR ")
                    .append(ofTriggers(alsoTriggers, values))
                    .append(")");
        }
        return where.toString();
    }

    private String rank(List<Object> values) {
        List<String> tests = new ArrayList<>();
        order.first().forEach(early -> tests.add("state = '" + Words.of(early) + "'"));
        tests.add(ofTriggers(order.unwell(), values)
                + " OR 'tables' || substr(name, length(trigger_name) + 1) IN (SELECT subject FROM incidents)");
        order.last().forEach(late -> tests.add("state = '" + Words.of(late) + "'"));
        return IntStream.range(0, tests.size())
                .mapToObj(i -> "WHEN " + tests.get(i) + " THEN " + i)
                .collect(joining(" ", "CASE ", " END"));
    }

    private static String ofTriggers(Set<String> triggers, List<Object> values) {
        values.addAll(triggers);
        return triggers.isEmpty()
                ? "FALSE"
                : "trigger_name IN (" + String.join(",", Collections.nCopies(triggers.size(), "?")) + ")";
    }
}
