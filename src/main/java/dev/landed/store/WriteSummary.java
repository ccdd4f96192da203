package dev.landed.store;

import java.util.ArrayList;
import java.util.List;

/** What one transaction of this replica wrote, for those that would otherwise have to poll for it. */
public final class WriteSummary {
    private final List<Record> records = new ArrayList<>();
    private boolean events;
    private boolean deliveries;
    private boolean needsRoom;

    public boolean addedDeliveries() {
        return deliveries;
    }

    /** Each record of this type as it was saved, as often as it was. */
    public <T extends Record> List<T> records(Class<T> type) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public void addRecords(List<? extends Record> saved) {
        records.addAll(saved);
    }

    /** Notes new events. If they {@code canWait}, a store that is almost full refuses them. */
    public void addEvents(boolean canWait, boolean withDeliveries) {
        deliveries |= withDeliveries;
        events = true;
        needsRoom |= canWait;
    }

    boolean needsRoom() {
        return needsRoom;
    }

    boolean empty() {
        return !events && records.isEmpty();
    }
}
