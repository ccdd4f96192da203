package dev.landed.trigger;

import dev.landed.table.Signal;
import dev.landed.table.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A filled table beside the cursor's mark for it, which is null if the cursor has no version of the table. */
record TableProgress(Input input, TableState.Filled now, CursorEntry.@Nullable At mark) {

    boolean advanced() {
        return mark == null || now.version().advancedFrom(mark.table().version());
    }

    boolean behind() {
        return mark != null && !advanced() && !now.version().equals(mark.table().version());
    }

    boolean restored() {
        return mark != null && otherGeneration() && now.version().generation().compareTo(mark.highest()) <= 0;
    }

    boolean tooFewRows() {
        return input.minRows() != null && (now.rows() == null || now.rows() < input.minRows());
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

    TableChange change() {
        Instant previous = mark == null ? null : mark.table().dataTimestamp().orElse(null);
        boolean replaced = otherGeneration() && input.signal() == Signal.REFRESH;
        return new TableChange(
                input.name(), now.version(), previous, advanced(), replaced, changed(), now.rows(), doubt());
    }

    CursorEntry next() {
        if (mark == null) {
            return CursorEntry.At.of(now);
        }
        // Counts that moved ahead of the data timestamp belong to the refresh that comes next.
        return advanced()
                ? new CursorEntry.At(now, mark.highest().max(now.version().generation()), null)
                : mark;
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
        return mark == null
                || otherGeneration()
                || !Objects.equals(now.rows(), mark.table().rows())
                || !Objects.equals(now.bytes(), mark.table().bytes())
                || (evidence != null && evidence.wrote());
    }

    private @Nullable String doubt() {
        HistoryEvidence evidence = evidence();
        return evidence == null || written() ? null : evidence.doubt();
    }

    private @Nullable HistoryEvidence evidence() {
        return mark == null ? null : mark.evidence();
    }

    private boolean otherGeneration() {
        return mark != null
                && !now.version().generation().equals(mark.table().version().generation());
    }
}
