package dev.landed.snowflake;

import dev.landed.base.time.Backoff;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import java.util.logging.Level;
import net.snowflake.client.api.driver.SnowflakeDriver;
import org.jspecify.annotations.Nullable;

/** Opens connections, and after a failure waits longer and longer before it tries the same credentials again. */
final class Login {
    private static final Backoff REFUSED = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(5));
    private static final Backoff UNREACHED = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(15));

    /** The driver logs every failure, with its URL. Held here because the JDK forgets a logger that no one holds. */
    private static final java.util.logging.Logger DRIVER_LOG = java.util.logging.Logger.getLogger("net.snowflake");

    private final SnowflakeSettings settings;
    private final Failures failures;
    private final InstantSource clock;
    private @Nullable Failed last;

    private record Failed(Properties properties, ReadFailure failure, int inARow, Instant retryAt) {}

    Login(SnowflakeSettings settings, Failures failures, InstantSource clock) {
        this.settings = settings;
        this.failures = failures;
        this.clock = clock;
    }

    /** Not thread-safe. */
    Connection open() throws ReadFailure {
        Properties properties = DriverProperties.read(settings);
        Failed before = last != null && last.properties().equals(properties) ? last : null;
        if (before != null && clock.instant().isBefore(before.retryAt())) {
            throw before.failure();
        }
        try {
            Connection connection = connect(properties);
            last = null;
            return connection;
        } catch (SQLException | RuntimeException e) {
            ReadFailure failure = failures.ofLogin(e, properties);
            int inARow = before != null && before.failure().kind() == failure.kind() ? before.inARow() + 1 : 1;
            Backoff backoff = failure.kind() == ReadFailure.Kind.LOGIN ? REFUSED : UNREACHED;
            Instant retryAt = clock.instant().plus(backoff.after(inARow, ThreadLocalRandom.current()));
            last = new Failed(properties, failure, inARow, retryAt);
            throw failure;
        }
    }

    private Connection connect(Properties properties) throws SQLException {
        if (DRIVER_LOG.getLevel() == null) {
            DRIVER_LOG.setLevel(Level.OFF);
        }
        Connection connection =
                new SnowflakeDriver().connect(DriverProperties.url(settings), (Properties) properties.clone());
        if (connection == null) {
            throw new SQLException("the URL does not start with jdbc:snowflake://");
        }
        return connection;
    }
}
