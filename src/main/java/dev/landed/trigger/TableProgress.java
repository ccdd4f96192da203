package dev.landed.trigger;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A filled table beside the cursor's entry for it, which is null if the cursor has no version of the table. */
record TableProgress(Input input, TableState.Filled now, CursorEntry.@Nullable At entry) {

    boolean advanced() {
        return entry == null || now.version().advancedFrom(entry.table().version());
    }

    boolean behind() {
        return entry != null
                && !advanced()
                && !now.version().equals(entry.table().version());
    }

    boolean restored() {
        return entry != null && otherGeneration() && now.version().generation().compareTo(entry.highest()) <= 0;
    }

    boolean wasAnnouncedThrough(Instant time) {
        return entry != null
                && entry.table()
                        .dataTimestamp()
                        .filter(data -> !data.isBefore(time))
                        .isPresent();
    }

    /** How far refresh history has been searched for writes since the last event. */
    Instant knownThrough() {
        return entry == null ? Instant.MIN : entry.history().checkedThrough();
    }

    /** @param needsRows whether it must not be empty, if it has no {@code min-rows} */
    boolean tooFewRows(boolean needsRows) {
        Long least = input.minRows();
        Long rows = now.rows();
        return least == null ? needsRows && rows != null && rows == 0 : (rows == null ? 0 : rows) < least;
    }

    @Nullable
    Long previousRows() {
        return entry == null ? null : entry.table().rows();
    }

    Optional<Instant> dataTimestamp() {
        return now.dataTimestamp();
    }

    /** The first moment at which the table is past its {@code max-age}. */
    Optional<Instant> expiry() {
        Duration maxAge = input.maxAge();
        return maxAge == null
                ? Optional.empty()
                : dataTimestamp().map(data -> data.plus(maxAge).plusNanos(1));
    }

    /** Whether there was a write, or history could not rule one out. A spare run is better than a lost one. */
    boolean mayHaveChanged() {
        return advanced() && (written() || doubt() != null);
    }

    /** Whether the counts of the cursor's own incarnation show a write that its entry does not know of. */
    boolean showsNewWrite() {
        HistoryEvidence evidence = evidence();
        return dataTimestamp().isPresent()
                && !otherGeneration()
                && !behind()
                && written()
                && (evidence == null || !evidence.wrote());
    }

    TableChange change() {
        Instant previous = entry == null ? null : entry.table().dataTimestamp().orElse(null);
        boolean replaced = otherGeneration() && input.signal() == Signal.REFRESH;
        return new TableChange(
                input.name(),
                now.version(),
                previous,
                advanced(),
                replaced,
                changed(),
                now.rows(),
                previousRows(),
                doubt());
    }

    CursorEntry next() {
        if (entry == null) {
            return CursorEntry.At.of(now);
        }
        // Counts that moved ahead of the data timestamp belong to the refresh that comes next.
        return advanced()
                ? new CursorEntry.At(now, entry.highest().max(now.version().generation()), null)
                : entry;
    }

    private @Nullable Boolean changed() {
        if (!advanced()) {
            return null;
        }
        if (written()) {
            return true;
        }
        HistoryEvidence evidence = evidence();
        boolean proven = evidence != null
                && dataTimestamp().filter(evidence::provesUnchanged).isPresent();
        return proven ? false : null;
    }

    private boolean written() {
        HistoryEvidence evidence = evidence();
        return entry == null
                || otherGeneration()
                || !Objects.equals(now.rows(), entry.table().rows())
                || !Objects.equals(now.bytes(), entry.table().bytes())
                || (evidence != null && evidence.wrote());
    }

    private @Nullable String doubt() {
        HistoryEvidence evidence = evidence();
        return evidence == null || written() ? null : evidence.doubt();
    }

    private @Nullable HistoryEvidence evidence() {
        return entry == null ? null : entry.evidence();
    }

    private boolean otherGeneration() {
        return entry != null && !now.version().sameGenerationAs(entry.table().version());
    }
}
