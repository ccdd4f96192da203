package dev.landed.event;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.landed.check.Quality;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import dev.landed.trigger.TableChange;
import java.math.BigInteger;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One table of a landed event. It has either a commit token, or a creation time and a data timestamp.
 *
 * @param commitToken text, because 19 digits do not survive a JSON parser that reads numbers as doubles
 * @param previousRows only for a trigger with {@code max-row-drop}
 */
public record LandedTable(
        TableName name,
        @JsonInclude(NON_NULL) @Nullable String commitToken,
        @Nullable Instant createdOn,
        @Nullable Instant dataTimestamp,
        @Nullable Instant previousDataTimestamp,
        boolean advanced,
        boolean replaced,
        @Nullable Boolean changed,
        @Nullable Long rows,
        @JsonInclude(NON_NULL) @Nullable Long previousRows) {

    static LandedTable of(TableChange table, Quality quality) {
        Version.Refresh refresh = table.version() instanceof Version.Refresh dynamic ? dynamic : null;
        return new LandedTable(
                table.name(),
                refresh == null ? table.version().generation().toString() : null,
                refresh == null ? null : refresh.createdOn(),
                refresh == null ? null : refresh.dataTimestamp(),
                table.previousDataTimestamp(),
                table.advanced(),
                table.replaced(),
                table.changed(),
                table.rows(),
                quality.maxRowDrop() == null ? null : table.previousRows());
    }

    public Version version() {
        return commitToken != null
                ? new Version.Commit(new BigInteger(commitToken))
                : new Version.Refresh(requireNonNull(createdOn), requireNonNull(dataTimestamp));
    }
}
