package dev.landed.retention;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.ByteSizes;
import dev.landed.base.time.Durations;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.StoreSettings;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when events must go early, because of {@code store.max-size} or a full disk, and warns operators of it. */
final class SpaceBudget {
    private static final Logger LOG = LoggerFactory.getLogger(SpaceBudget.class);
    private static final Duration WARNING_SHOWN_FOR = Duration.ofDays(1);

    /** A little more than the excess goes, so that it is not a handful of events at every sweep. */
    private static final double SHARE_OF_MAX_SIZE = 0.98;

    /** Autovacuum looks at a table only once a fifth of its rows are gone. */
    private static final double SHARE_OF_A_FULL_DISK = 0.75;

    /** A store that is this far below its limit at a start has been given more room. */
    private static final double ROOMY = 0.9;

    private final Term term;
    private final StoreSettings settings;
    private @Nullable Shortage shortage;
    private Instant ignoreFullDiskUntil = Instant.MIN;
    private @Nullable Instant warningExpires;
    private boolean started;

    /** It is over once the store is down to {@code target} bytes. */
    private record Shortage(long target, boolean ofDisk) {}

    SpaceBudget(Term term, StoreSettings settings) {
        this.term = term;
        this.settings = settings;
    }

    /** Whether a write has found the disk full, and removing events has not just been tried. */
    boolean diskFull(Instant now) {
        if (now.isBefore(ignoreFullDiskUntil)) {
            term.disk().forgetFilledUp();
        }
        return term.disk().filledUp();
    }

    /** Whether the next batch should take events that are not old yet. */
    boolean exceeded(Instant now) {
        Long most = settings.maxSize();
        if (!started) {
            boolean tight = most != null && used() > ROOMY * most;
            warningExpires = tight ? now.plus(WARNING_SHOWN_FOR) : now;
            started = true;
        }
        if (shortage != null) {
            if (shortage.target() >= used()) {
                end(now, false);
            }
        } else if (diskFull(now)) {
            shortage = new Shortage(Math.round(SHARE_OF_A_FULL_DISK * used()), true);
        } else if (most != null && used() > most) {
            shortage = new Shortage(Math.round(SHARE_OF_MAX_SIZE * most), false);
        } else if (warningExpires != null && !now.isBefore(warningExpires)) {
            show(null, now);
            warningExpires = null;
        }
        return shortage != null;
    }

    /** Every event that may go has gone. */
    void nothingLeftToRemove(Instant now) {
        if (shortage != null) {
            end(now, used() > shortage.target());
        }
    }

    private void end(Instant now, boolean stillTooLarge) {
        boolean ofDisk = requireNonNull(shortage).ofDisk();
        String cause = ofDisk
                ? "The store's disk filled up"
                : "The store reached store.max-size (%s)"
                        .formatted(ByteSizes.format(requireNonNull(settings.maxSize())));
        String remedy = ofDisk ? "Enlarge the disk or set store.max-size" : "Raise store.max-size";
        show(
                stillTooLarge
                        ? "%s, and what is left in it is pending or still needed, so it cannot be removed. Look for a subscriber or a job with a backlog. %s."
                                .formatted(cause, remedy)
                        : "%s, so its oldest finished events were removed before their %s of retention. Nothing pending was. %s, or shorten store.retention."
                                .formatted(cause, Durations.format(settings.retention()), remedy),
                now);
        if (ofDisk) {
            term.disk().forgetFilledUp();
            ignoreFullDiskUntil = now.plus(term.disk().returnsWithin());
        }
        warningExpires = now.plus(WARNING_SHOWN_FOR);
        shortage = null;
    }

    private void show(@Nullable String warning, Instant now) {
        Optional<String> shown = term.read(tx -> new Problems(tx).find(ProblemKind.STORE_SHORT_OF_SPACE, ""))
                .map(Problem::detail);
        if (!shown.equals(Optional.ofNullable(warning))) {
            term.update(tx -> new Problems(tx).set(ProblemKind.STORE_SHORT_OF_SPACE, "", warning, now));
            if (warning != null) {
                LOG.warn("{}", warning);
            }
        }
    }

    private long used() {
        return term.read(term.disk()::usedBytes);
    }
}
