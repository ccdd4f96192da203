package dev.landed.watch.decide;

import dev.landed.store.FireRequests;
import dev.landed.store.Term;
import dev.landed.watch.stage.DueSubjects;
import dev.landed.watch.stage.Stage;
import dev.landed.watch.stage.WatchList;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The stage that notices what operators ask for with {@code landed fire}, on whichever replica they asked. */
public final class FireRequestWatch implements Stage {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Term term;
    private final DueSubjects due;
    private Instant nextLook = Instant.MIN;

    public FireRequestWatch(Term term, DueSubjects due) {
        this.term = term;
        this.due = due;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        nextLook = Instant.MIN;
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        // Never further off than one wait, even if the clock was set back.
        if (now.isBefore(nextLook) && !now.plus(BETWEEN_LOOKS).isBefore(nextLook)) {
            return nextLook;
        }
        List<FireRequests.StoredRequest> expired = new ArrayList<>();
        for (FireRequests.StoredRequest request :
                term.read(tx -> tx.fireRequests().open())) {
            if (watchList.subject(request.subject()).isEmpty() || request.overdue(now)) {
                expired.add(request.reaching(FireRequests.Progress.EXPIRED, null, null));
            } else if (request.progress() == FireRequests.Progress.PENDING) {
                due.add(request.subject());
            }
        }
        if (!expired.isEmpty()) {
            term.update(tx -> tx.fireRequests().save(expired));
        }
        nextLook = now.plus(BETWEEN_LOOKS);
        return nextLook;
    }
}
