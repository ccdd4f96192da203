package dev.landed.problem;

import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the failure of one loop or stage to itself, and makes it a problem for as long as it goes on. */
public final class StepGuard {
    private static final Logger LOG = LoggerFactory.getLogger(StepGuard.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private final Term term;
    private final String name;

    private volatile @Nullable String failure;
    private Instant failedAt = Instant.EPOCH;

    /** An earlier leader may have left the problem open. */
    private boolean mayBeOpen = true;

    /** Guards what people know by a {@code name} such as "Delivering". */
    public StepGuard(Term term, String name) {
        this.term = term;
        this.name = name;
    }

    /** Takes a step, and says when to take the next. It throws only if the store cannot take the problem either. */
    public Instant step(Supplier<Instant> step, Instant now) {
        if (failing() && Duration.between(failedAt, now).abs().compareTo(AFTER_FAILURE) < 0) {
            return failedAt.plus(AFTER_FAILURE);
        }
        Instant next;
        try {
            next = step.get();
        } catch (Term.Ended e) {
            throw e;
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            failed(e, now);
            return now.plus(AFTER_FAILURE);
        }
        if (mayBeOpen
                && term.read(tx -> new Problems(tx).find(ProblemKind.LOOP_FAILING, name))
                        .isPresent()) {
            term.update(tx -> new Problems(tx).set(ProblemKind.LOOP_FAILING, name, null, now));
            LOG.info("{} has resumed.", name);
        }
        mayBeOpen = false;
        failure = null;
        return next;
    }

    public boolean failing() {
        return failure != null;
    }

    private void failed(Throwable thrown, Instant now) {
        // Any other message may quote a secret.
        String why = thrown instanceof StoreFailure
                ? thrown.getMessage()
                : "Landed failed with " + thrown.getClass().getSimpleName() + ".";
        mayBeOpen = true;
        term.update(tx -> new Problems(tx).set(ProblemKind.LOOP_FAILING, name, why, now));
        if (!Objects.equals(why, failure)) {
            LOG.error("{} failed, and is being tried again. Everything else goes on.", name, thrown);
        }
        failure = why;
        failedAt = now;
    }
}
