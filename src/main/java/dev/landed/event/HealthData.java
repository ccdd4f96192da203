package dev.landed.event;

import dev.landed.table.TableName;
import dev.landed.text.Words;
import dev.landed.trigger.Problem;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an unhealthy or a recovered event says.
 *
 * @param table null if the event is about a scope
 * @param triggers the triggers that read the table or the scope
 */
public record HealthData(
        @Nullable TableName table,
        Problem problem,
        Instant since,
        @Nullable Instant dataTimestamp,
        List<String> triggers,
        String detail)
        implements EventData {

    public static HealthData of(Incident incident, @Nullable Instant dataTimestamp, List<String> triggers) {
        return new HealthData(
                incident.table().orElse(null),
                incident.problem(),
                incident.since(),
                dataTimestamp,
                triggers,
                incident.detail());
    }

    @Override
    public String inAWord() {
        return Words.of(problem);
    }
}
