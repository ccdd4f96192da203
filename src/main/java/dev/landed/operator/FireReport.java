package dev.landed.operator;

import dev.landed.trigger.FireRequests;
import dev.landed.trigger.State;
import org.jspecify.annotations.Nullable;

/**
 * A request of {@code landed fire}, and how far it has come.
 *
 * @param event the id of the event, once it has fired
 * @param hold what held it, if something did
 */
public record FireReport(
        long id,
        String subject,
        boolean force,
        FireRequests.Progress progress,
        @Nullable String event,
        @Nullable State hold,
        String message) {

    public boolean answered() {
        return progress != FireRequests.Progress.PENDING && progress != FireRequests.Progress.CHECKING;
    }
}
