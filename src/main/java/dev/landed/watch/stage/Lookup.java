package dev.landed.watch.stage;

import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A call to Snowflake that runs beside the watcher, which looks in on it at each step. */
public final class Lookup<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Lookup.class);

    private volatile @Nullable Result<T> result;

    public interface Work<T> {
        T run(Account account) throws ReadFailure;
    }

    /** How a call ended: with an answer, or else with a failure. */
    public record Result<T>(
            Instant started,
            Instant finished,
            @Nullable T answer,
            @Nullable String failure) {}

    public Lookup(WatchWiring wiring, Work<T> work) {
        Instant started = wiring.clock().instant();
        wiring.calls().execute(() -> {
            T answer = null;
            String failure = null;
            try {
                answer = work.run(wiring.account());
            } catch (ReadFailure e) {
                failure = e.getMessage();
            } catch (RuntimeException | Error e) {
                // Whatever was thrown, the call must end, or its scope would never be read again.
                LOG.error(
                        "A call to Snowflake failed in a way that Landed does not expect. It will be tried again.", e);
                failure = "Landed failed with " + e.getClass().getSimpleName() + ". Its log has the details.";
            }
            result = new Result<>(started, wiring.clock().instant(), answer, failure);
        });
    }

    public Optional<Result<T>> result() {
        return Optional.ofNullable(result);
    }
}
