package dev.landed.stage;

import dev.landed.snowflake.ReadFailure;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One question to Snowflake at a time. The call runs on another thread, and the stage that asked looks for the answer at
 * each of its steps.
 *
 * <pre>
 * idle -> asking   {@link #ask}
 * asking -> ended  the call returns or fails, and the watcher is woken
 * ended -> idle    {@link #clear}, once the stage has stored the result
 * </pre>
 *
 * @param <Q> what the stage must remember about its question
 * @param <A> the answer
 */
public final class Lookup<Q, A> {
    private static final Logger LOG = LoggerFactory.getLogger(Lookup.class);

    private final WatchWiring wiring;
    private boolean idle = true;
    private volatile @Nullable Result<Q, A> result;

    public interface Call<A> {
        A run() throws ReadFailure;
    }

    /** How a call ended: with an answer, or else with a failure. */
    public record Result<Q, A>(
            Q question,
            Instant started,
            Instant finished,
            @Nullable A answer,
            @Nullable String failure) {}

    public Lookup(WatchWiring wiring) {
        this.wiring = wiring;
    }

    public boolean idle() {
        return idle;
    }

    public void ask(Q question, Call<A> call) {
        if (!idle) {
            throw new IllegalStateException("The last question has not been cleared");
        }
        Instant started = wiring.clock().instant();
        wiring.calls().execute(() -> result = run(question, call, started));
        idle = false;
    }

    public Optional<Result<Q, A>> ended() {
        return Optional.ofNullable(result);
    }

    public void clear() {
        result = null;
        idle = true;
    }

    private Result<Q, A> run(Q question, Call<A> call, Instant started) {
        A answer = null;
        String failure = null;
        try {
            answer = call.run();
        } catch (ReadFailure e) {
            failure = e.getMessage();
        } catch (RuntimeException | Error e) {
            // Whatever was thrown, the call must end, or its stage would wait for ever.
            LOG.error("A call to Snowflake failed in a way that Landed does not expect. It will be tried again.", e);
            failure = "Landed failed with " + e.getClass().getSimpleName() + ". Its log has the details.";
        }
        return new Result<>(question, started, wiring.clock().instant(), answer, failure);
    }
}
