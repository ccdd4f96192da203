package dev.landed.delivery.http;

import dev.landed.base.http.GuardedClient;
import dev.landed.base.http.HttpValues;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.delivery.Connections;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings that {@code webhook} and {@code http} share.
 *
 * @param authorities PEM certificates to trust besides the JDK's roots: the text of {@code ca-file}
 */
public record RequestLimits(@Nullable String authorities, Duration timeout, Duration giveUpAfter, int concurrency) {
    /** A reply is read only so that its connection can be used again, or for the word that names an error. */
    private static final int LONGEST_REPLY = 64 * 1024;

    static final Keys KEYS = new Keys("request-limits");
    private static final Key<Optional<String>> CA_FILE =
            KEYS.optional("ca-file", HttpValues.AUTHORITIES, "PEM certificates to trust besides the JDK's roots");
    private static final Key<Duration> TIMEOUT =
            KEYS.withDefault("timeout", ValueTypes.TIMEOUT, "15s", "The time limit for the request and its answer");
    private static final Key<Duration> GIVE_UP_AFTER = KEYS.withDefault(
            "give-up-after",
            ValueTypes.DURATION,
            "3d",
            "How long Landed retries a delivery before it parks it, to let a newer one go");
    private static final Key<Integer> CONCURRENCY =
            KEYS.withDefault("concurrency", ValueTypes.whole(1, 256), "8", "Requests in flight at once, up to 256");

    static RequestLimits read(Section section) {
        return new RequestLimits(
                section.get(CA_FILE).orElse(null),
                section.get(TIMEOUT),
                section.get(GIVE_UP_AFTER),
                section.get(CONCURRENCY));
    }

    GuardedClient client(Connections connections) {
        return new GuardedClient(authorities, timeout, LONGEST_REPLY, connections.clock());
    }

    /** The client of a hosted service, which has none of these keys. */
    static GuardedClient hostedClient(Connections connections) {
        return new GuardedClient(null, Duration.ofSeconds(15), LONGEST_REPLY, connections.clock());
    }
}
