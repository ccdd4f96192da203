package dev.landed.job;

import dev.landed.trigger.Subject;

/**
 * The event that a run is for.
 *
 * @param position the event's place in the store
 * @param rerun whether it repeats an older event's versions, and so is newer than no other
 * @param manual whether an operator made it with {@code landed fire}
 */
public record EventRef(long position, String id, String subject, long sequence, boolean rerun, boolean manual) {

    public String trigger() {
        return Subject.triggerOf(subject);
    }

    public boolean newerThan(EventRef other) {
        return !rerun && !other.rerun && sequence > other.sequence;
    }
}
