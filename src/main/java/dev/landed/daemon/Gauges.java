package dev.landed.daemon;

import dev.landed.base.metrics.GaugeFamily;
import dev.landed.base.metrics.Sample;
import dev.landed.base.metrics.StaleSeries;
import dev.landed.config.Config;
import dev.landed.config.TeamGauges;
import dev.landed.deadline.DeadlineGauges;
import dev.landed.delivery.SubscriberGauges;
import dev.landed.explain.StoreSnapshot;
import dev.landed.job.JobGauges;
import dev.landed.poll.ScopeGauges;
import dev.landed.problem.ProblemGauges;
import dev.landed.retention.StoreGauges;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.trigger.TriggerGauges;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The metrics that describe what is in the store. They are the same on every replica. None is labelled by table. */
public final class Gauges {
    private static final Duration REFRESH_EVERY = Duration.ofSeconds(5);

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;
    private final MeterRegistry meters;
    private final Map<String, GaugeFamily> families = new HashMap<>();
    private final StaleSeries staleSeries;
    private volatile boolean readable = true;

    public Gauges(Store store, Supplier<Config> config, InstantSource clock, MeterRegistry meters) {
        this.store = store;
        this.config = config;
        this.clock = clock;
        this.meters = meters;
        staleSeries = new StaleSeries(meters);
    }

    /** Reads the store, and says when to do so again. */
    public Instant refresh() {
        Instant now = clock.instant();
        try {
            Map<String, Set<String>> inUse = store.readForDaemon(tx -> {
                Config current = config.get();
                StoreSnapshot snapshot = new StoreSnapshot(store, tx, current, now);
                Sample sample = new Sample(now, this::family);
                TriggerGauges.report(snapshot, current, sample);
                ScopeGauges.report(snapshot, sample);
                StoreGauges.report(snapshot, sample);
                SubscriberGauges.report(snapshot, current, sample);
                JobGauges.report(snapshot, sample);
                DeadlineGauges.report(snapshot, sample);
                ProblemGauges.report(snapshot.problems(), now, sample);
                TeamGauges.report(snapshot, current, sample);
                return sample.labelsInUse();
            });
            readable = true;
            staleSeries.remove(inUse);
        } catch (StoreFailure e) {
            readable = false;
        }
        return now.plus(REFRESH_EVERY);
    }

    /** Whether this replica's last refresh and its last write both worked. */
    public boolean storeUp() {
        return readable && store.writeFailure().isEmpty();
    }

    private GaugeFamily family(String name, String help) {
        return families.computeIfAbsent(name, key -> new GaugeFamily(name, help, meters));
    }
}
