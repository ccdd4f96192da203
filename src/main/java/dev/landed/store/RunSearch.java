package dev.landed.store;

import dev.landed.job.RunState;
import dev.landed.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which runs to list. A null matches all.
 *
 * @param name a trigger, or one subject of a trigger with {@code each}
 * @param event an event's id
 * @param before a position that the runs' must be lower than
 */
public record RunSearch(
        @Nullable String job,
        @Nullable String name,
        @Nullable String event,
        @Nullable RunState state,
        @Nullable Long before) {

    String where(List<Object> values) {
        Map<String, @Nullable Object> tests = new LinkedHashMap<>();
        tests.put("job = ?", job);
        tests.put(name != null && name.contains("/") ? "subject = ?" : "trigger_name = ?", name);
        tests.put("event_id = ?", event);
        tests.put("position < ?", before);
        // Written out, so that the planner can choose the index of that state.
        StringBuilder where = new StringBuilder(state == null ? "TRUE" : "state = '" + Words.of(state) + "'");
        tests.forEach((test, value) -> {
            if (value != null) {
                where.append(" AND ").append(test);
                values.add(value);
            }
        });
        return where.toString();
    }
}
