package dev.landed.job;

import dev.landed.base.text.Words;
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
        boolean ofSubject = name != null && name.contains("/");
        // A subject has few runs and a job may have millions. The concatenation keeps SQLite off the job's index.
        tests.put(ofSubject ? "job || '' = ?" : "job = ?", job);
        tests.put(ofSubject ? "subject = ?" : "trigger_name = ?", name);
        tests.put("event_id = ?", event);
        tests.put("position < ?", before);
        // Written out, and with the condition of runs_by_state, so that the planner can choose that index.
        StringBuilder where = new StringBuilder(state == null ? "TRUE" : "state = '" + Words.of(state) + "'");
        if (state != null
                && state != RunState.SUCCEEDED
                && state != RunState.SUPERSEDED
                && !ofSubject
                && event == null) {
            where.append(" AND state NOT IN ('succeeded', 'superseded')");
        }
        tests.forEach((test, value) -> {
            if (value != null) {
                where.append(" AND ").append(test);
                values.add(value);
            }
        });
        return where.toString();
    }
}
