package dev.landed.store;

import dev.landed.job.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What one transaction of this replica wrote, for those that would otherwise have to poll for it. */
public final class WriteSummary {
    private final List<Run> runs = new ArrayList<>();
    private boolean events;

    public boolean addedEvents() {
        return events;
    }

    /** Each run as it was saved, as often as it was. */
    public List<Run> runs() {
        return Collections.unmodifiableList(runs);
    }

    void saved(List<Run> some) {
        runs.addAll(some);
    }

    void addEvents() {
        events = true;
    }

    boolean empty() {
        return !events && runs.isEmpty();
    }
}
