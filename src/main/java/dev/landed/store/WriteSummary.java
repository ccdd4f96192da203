package dev.landed.store;

import dev.landed.event.StoredEvent;

import dev.landed.job.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What one transaction of this replica wrote, for those that would otherwise have to poll for it. */
public final class WriteSummary {
    private final List<Run> runs = new ArrayList<>();
    private boolean events;
    private boolean needsRoom;

    public boolean addedEvents() {
        return events;
    }

    /** Each run as it was saved, as often as it was. */
    public List<Run> runs() {
        return Collections.unmodifiableList(runs);
    }

    public void saved(List<Run> some) {
        runs.addAll(some);
    }

    public void addEvents(List<StoredEvent> added) {
        events = true;
        needsRoom |= added.stream().anyMatch(stored -> !stored.event().endsARun());
    }

    /** Whether it added other events than the ends of runs. A full store must take those ends, or no backlog could drain. */
    boolean needsRoom() {
        return needsRoom;
    }

    boolean empty() {
        return !events && runs.isEmpty();
    }
}
