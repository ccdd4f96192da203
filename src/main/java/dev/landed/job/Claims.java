package dev.landed.job;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.event.Event;
import dev.landed.event.LastSuccess;
import dev.landed.event.template.TemplateValues;
import dev.landed.store.Store;
import dev.landed.store.Tx;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands waiting runs to workers. Any replica can, since the write that begins an attempt also counts the slots. */
@Singleton
public final class Claims {
    private static final int LONGEST_NAME = 200;

    private final Store store;
    private final Supplier<? extends JobConfig> config;
    private final InstantSource clock;
    /** The jobs whose last claim found a run, so that the next probably will too. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    /**
     * An attempt that a worker now holds.
     *
     * @param event the event's id
     * @param leaseSeconds how long the worker may be silent
     */
    public record Claim(
            String job,
            String event,
            String key,
            int attempt,
            long leaseSeconds,
            JsonNode cloudEvent,
            @Nullable LastSuccess lastSuccess) {}

    public Claims(Store store, Supplier<? extends JobConfig> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    public Optional<Claim> claim(String name, String worker) {
        JobConfig current = config.get();
        Job job = current.requireJob(name);
        if (!(job.kind() instanceof JobKind.Worker)) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "Job " + name
                            + " is not a worker job, so its runs cannot be claimed. Give it worker: {} if they should be.");
        }
        // Looking first keeps idle workers away from the write lock.
        if (!busy.remove(name)
                && store.read(tx -> Slots.startable(tx, current, job, clock.instant(), 1))
                        .isEmpty()) {
            return Optional.empty();
        }
        Optional<Claim> claim = store.write(tx -> {
            Instant now = clock.instant();
            return Slots.startable(tx, current, job, now, 1).stream()
                    .findFirst()
                    .map(run -> new RunLifecycle(tx, current, now).claimed(run, workerName(worker)))
                    .map(run -> describe(tx, current, run));
        });
        claim.ifPresent(any -> busy.add(name));
        return claim;
    }

    static String workerName(String given) {
        return Phrases.oneLine(given, LONGEST_NAME);
    }

    private static Claim describe(Tx tx, JobConfig config, Run run) {
        TemplateValues values = AttemptValues.of(tx, config, run);
        Event event = values.event();
        int attempt = run.attempt().number();
        return new Claim(
                run.job(),
                event.id(),
                run.key(attempt),
                attempt,
                AttemptTimers.LEASE.toSeconds(),
                event.json(),
                values.lastSuccess());
    }
}
