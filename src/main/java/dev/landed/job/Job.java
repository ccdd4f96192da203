package dev.landed.job;

import dev.landed.base.text.Glob;
import dev.landed.deadline.Deadline;
import dev.landed.event.CatchUp;
import dev.landed.event.RunKey;
import dev.landed.event.template.JsonTemplate;
import dev.landed.trigger.Reason;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Work that is to be done once for each event of some triggers.
 *
 * @param triggers patterns of trigger names
 * @param after the jobs that must succeed first, which are its prerequisites
 * @param catchUp null to run every interval, and of events without one the latest
 * @param concurrency how many attempts may be active, over all subjects
 * @param timeout for one attempt
 */
public record Job(
        String name,
        List<String> triggers,
        JobKind kind,
        List<String> after,
        @Nullable CatchUp catchUp,
        int concurrency,
        int attempts,
        Duration retryDelay,
        Duration timeout,
        OnLost onLost,
        @Nullable Deadline deadline,
        JsonTemplate.Fields parameters) {
    private static final Duration LONGEST_RETRY_DELAY = Duration.ofHours(1);

    /** What becomes of an attempt whose worker has fallen silent. */
    public enum OnLost {
        WAIT,
        RETRY
    }

    /** The key that chooses its kind, with which the kind's address begins. */
    public String kindInAWord() {
        return kind.address().split(" ", 2)[0];
    }

    /** The key for a new attempt. Two daemons whose jobs share a name but not their parameters never take each other's runs. */
    String key(String eventId, int attempt) {
        boolean plain = parameters.fields().isEmpty() || !(kind instanceof Orchestrator);
        return RunKey.ofAttempt(eventId, plain ? name : name + " " + parameters.hash(), attempt);
    }

    public boolean follows(String trigger) {
        return triggers.stream().anyMatch(pattern -> Glob.matches(pattern, trigger));
    }

    /** Whether an event's interval is a piece of work of its own, for which no other interval's run can stand in. */
    public boolean takesAlone(EventRef event) {
        return event.interval() != null
                && (catchUp != CatchUp.LATEST || event.reason().ofThePast());
    }

    /** Whether a run for one event makes a waiting run for another needless. */
    boolean replaces(EventRef newer, EventRef older) {
        // Past intervals have a line of their own, so the older run could go last and put old rows over new.
        if ((newer.reason().ofThePast() || older.reason().ofThePast())
                && Objects.equals(newer.cutoff(), older.cutoff())) {
            return !newer.rerun() && newer.sequence() > older.sequence();
        }
        if (catchUp == CatchUp.ALL || !newer.newerThan(older)) {
            return false;
        }
        return (catchUp == CatchUp.LATEST && newer.live() && older.reason() != Reason.BACKFILL)
                || Objects.equals(newer.cutoff(), older.cutoff());
    }

    /** The wait after this many failed attempts, from 1. It doubles up to an hour, but is never less than was asked for. */
    public Duration delayAfter(int failures) {
        Duration doubled = retryDelay.multipliedBy(1L << Math.min(failures - 1, 22));
        return Collections.max(List.of(retryDelay, Collections.min(List.of(doubled, LONGEST_RETRY_DELAY))));
    }
}
