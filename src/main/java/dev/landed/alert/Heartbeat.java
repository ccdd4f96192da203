package dev.landed.alert;

import dev.landed.base.http.GuardedClient;
import dev.landed.base.http.HttpCall;
import dev.landed.base.http.HttpResult;
import dev.landed.base.yaml.Secret;
import dev.landed.config.Config;
import dev.landed.stage.LookTimer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls a URL each minute for as long as all is well, so that an outside monitor notices a daemon that cannot tell. */
public final class Heartbeat implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    private final Supplier<Config> config;
    private final BooleanSupplier well;
    private final InstantSource clock;
    private final GuardedClient client;
    private final LookTimer beats = new LookTimer(Duration.ofMinutes(1));
    private volatile boolean failing;

    /** Beats while {@code well} says that the leader can write the store, and that all of its loops work. */
    public Heartbeat(Supplier<Config> config, BooleanSupplier well, InstantSource clock) {
        this.config = config;
        this.well = well;
        this.clock = clock;
        client = client(clock);
    }

    /** For {@code doctor}. It sends no request, which would be a beat. Gives the cause if no connection can be made. */
    public static Optional<String> unreachable(Secret url, InstantSource clock) {
        try (GuardedClient once = client(clock)) {
            return once.connect(HttpUrl.get(url.reveal())).join();
        }
    }

    public Instant step() {
        Instant now = clock.instant();
        Secret url = config.get().heartbeat();
        if (url != null && beats.due(now) && well.getAsBoolean()) {
            beats.looked(now);
            var unused = client.send(new HttpCall("GET", HttpUrl.get(url.reveal()), Map.of(), null))
                    .thenAccept(this::answered);
        }
        return beats.next().isAfter(now) ? beats.next() : now.plus(BETWEEN_LOOKS);
    }

    @Override
    public void close() {
        client.close();
    }

    private void answered(HttpResult result) {
        boolean failed = !(result instanceof HttpResult.Answered answer && answer.successful());
        if (failed && !failing) {
            LOG.warn(
                    "The heartbeat was not taken, so its monitor may take Landed for dead: {}. Check the heartbeat URL.",
                    result.detail());
        }
        failing = failed;
    }

    private static GuardedClient client(InstantSource clock) {
        return new GuardedClient(null, TIMEOUT, 1_024, clock);
    }
}
