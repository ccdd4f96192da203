package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.base.text.Words;
import dev.landed.problem.Incident;
import dev.landed.problem.Problem;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an unhealthy or a recovered event says.
 *
 * @param table null if the event is about a scope
 * @param triggers the triggers that read the table or the scope
 * @param cause only when a problem begins, and only if it is known by then
 * @param url the table on the status page, if {@code http.public-url} is set
 */
public record HealthData(
        @Nullable TableName table,
        Problem problem,
        Instant since,
        @Nullable Instant dataTimestamp,
        List<String> triggers,
        String detail,
        @JsonInclude(NON_NULL) @Nullable RootCause cause,
        @JsonInclude(NON_NULL) @Nullable String url)
        implements EventData {

    public static HealthData of(
            Incident incident,
            @Nullable Instant dataTimestamp,
            List<String> triggers,
            @Nullable RootCause cause,
            @Nullable String url) {
        return new HealthData(
                incident.table().orElse(null),
                incident.problem(),
                incident.since(),
                dataTimestamp,
                triggers,
                incident.detail(),
                cause,
                url);
    }

    /** Such as {@code SHOP.RAW.ORDERS is stale}. */
    /** The same, for further triggers that have come to read the table since. */
    public HealthData alsoOf(List<String> further) {
        List<String> all =
                Stream.concat(triggers.stream(), further.stream()).distinct().toList();
        return new HealthData(table, problem, since, dataTimestamp, all, detail, cause, url);
    }

    public String headline() {
        return (table == null ? "Snowflake" : table) + " is " + inAWord().replace('-', ' ');
    }

    @Override
    public String inAWord() {
        return Words.of(problem);
    }
}
