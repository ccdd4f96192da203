package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.base.text.Words;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a landed event says.
 *
 * @param runKey the event's id
 * @param cutoff the end of its interval, if the trigger has a cutoff
 * @param asOf the time at which the tables are to be read, if the trigger takes snapshots
 * @param checks null unless checks ran
 * @param checksSkipped whether {@code fire --force} went past the trigger's checks
 * @param rerunOf the id of the event that this one repeats, if it is a rerun
 */
public record LandedData(
        String trigger,
        String runKey,
        Reason reason,
        SortedMap<String, String> labels,
        List<LandedTable> tables,
        @JsonInclude(NON_NULL) @Nullable Instant cutoff,
        @JsonInclude(NON_NULL) @Nullable LandedInterval interval,
        @JsonInclude(NON_NULL) @Nullable Instant asOf,
        @JsonInclude(NON_NULL) @Nullable List<LandedCheck> checks,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean checksSkipped,
        @JsonInclude(NON_NULL) @Nullable String rerunOf)
        implements EventData {

    @Override
    public String inAWord() {
        return Words.of(reason);
    }

    public Map<TableName, Version> versions() {
        return tables.stream().collect(toMap(LandedTable::name, LandedTable::version));
    }

    LandedData rerun(String id) {
        return new LandedData(
                trigger, id, Reason.RERUN, labels, tables, cutoff, interval, asOf, checks, checksSkipped, runKey);
    }
}
