package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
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
        ProblemKind problem,
        Instant since,
        @Nullable Instant dataTimestamp,
        List<String> triggers,
        String detail,
        @JsonInclude(NON_NULL) @Nullable String nextStep,
        @JsonInclude(NON_NULL) @Nullable RootCause cause,
        @JsonInclude(NON_NULL) @Nullable String url,
        @JsonInclude(NON_NULL) @Nullable ProblemOutcome outcome)
        implements ProblemData {

    @Override
    public String headline() {
        return table == null ? "Snowflake is unreachable" : problem.headline(table.toString());
    }

    @Override
    public List<String> holdsUp() {
        return triggers;
    }

    @Override
    public HealthData closed(ProblemOutcome how) {
        return new HealthData(
                table,
                problem,
                since,
                dataTimestamp,
                triggers,
                how == ProblemOutcome.REMOVED ? "It is no longer watched." : detail,
                null,
                null,
                url,
                how);
    }

    /** The same, also for the triggers that read the table when it began. An edit may have changed them since. */
    public HealthData alsoOf(List<String> further) {
        List<String> all =
                Stream.concat(triggers.stream(), further.stream()).distinct().toList();
        return new HealthData(table, problem, since, dataTimestamp, all, detail, nextStep, cause, url, outcome);
    }
}
