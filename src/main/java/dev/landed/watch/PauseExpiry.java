package dev.landed.watch;

import dev.landed.base.text.Words;
import dev.landed.delivery.Queues;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Pauses;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.LogFields;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends the pauses whose time is over. They are in the store, so a restart or a takeover changes nothing. */
public final class PauseExpiry implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(PauseExpiry.class);

    private final Term term;
    private final LookTimer timer = new LookTimer();

    PauseExpiry(Term term) {
        this.term = term;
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
        if (!term.read(tx -> tx.pauses().over(now)).isEmpty()) {
            // They are read again in the write, since an operator may have lengthened one meanwhile.
            List<Pauses.Paused> ended = term.write(tx -> {
                List<Pauses.Paused> over = tx.pauses().over(now);
                over.forEach(what -> end(tx, what, null, now));
                return over;
            });
            ended.forEach(what -> LogFields.ofPaused(what.kind(), what.name())
                    .info(LOG, "The pause of {} {} is over.", Words.of(what.kind()), what.name()));
        }
        timer.looked(now);
        return timer.next();
    }

    /** Pauses, and says whether that changed anything. */
    public static boolean begin(Tx tx, Pauses.Paused what, Pauses.Pause pause) {
        if (what.kind() == Pauses.Kind.SUBSCRIBER) {
            new Problems(tx)
                    .end(
                            Stream.of(ProblemKind.SUBSCRIBER_FAILING, ProblemKind.SUBSCRIBER_GONE)
                                    .map(kind -> new Problem.Key(kind, what.name()))
                                    .toList(),
                            ProblemOutcome.PAUSED);
        }
        return tx.pauses().begin(what, pause);
    }

    /** Ends a pause and releases what it held. Says whether there was one. {@code actor} is null if its time was over. */
    public static boolean end(Tx tx, Pauses.Paused what, @Nullable String actor, Instant now) {
        Optional<Pauses.Pause> pause = tx.pauses().end(what, actor, now);
        if (what.kind() == Pauses.Kind.SUBSCRIBER) {
            Queues queues = new Queues(tx);
            pause.ifPresent(ended -> queues.discountPause(what.name(), Duration.between(ended.since(), now)));
            queues.makeDueNow(what.name(), now);
        }
        return pause.isPresent();
    }
}
