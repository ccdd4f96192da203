package dev.landed.watch;

import dev.landed.stage.DueSubjects;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.FireRequests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The stage that notices what operators ask for with {@code landed fire} and {@code landed backfill}, on whichever replica they asked. */
final class FireRequestWatch implements Stage {

    private final Term term;
    private final DueSubjects due;
    private final LookTimer timer = new LookTimer();

    FireRequestWatch(Term term, DueSubjects due) {
        this.term = term;
        this.due = due;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        timer.makeDue();
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (!timer.due(now)) {
            return timer.next();
        }
        List<FireRequests.StoredRequest> expired = new ArrayList<>();
        for (FireRequests.StoredRequest request : term.read(tx -> new FireRequests(tx).open())) {
            if (watchList.subject(request.subject()).isEmpty() || request.overdue(now)) {
                expired.add(request.reaching(FireRequests.Progress.EXPIRED, null, null));
            } else if (request.progress() == FireRequests.Progress.PENDING) {
                due.add(request.subject());
            }
        }
        if (!expired.isEmpty()) {
            term.update(tx -> new FireRequests(tx).save(expired));
        }
        term.read(tx -> new Backfills(tx).subjects()).stream()
                .filter(name -> watchList.subject(name).isPresent())
                .forEach(due::add);
        timer.looked(now);
        return timer.next();
    }
}
