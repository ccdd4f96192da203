package dev.landed.config;

import dev.landed.yaml.Secret;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Snowflake.
 *
 * @param privateKey PEM text, from {@code private-key} or {@code private-key-file}
 * @param url a JDBC URL in place of the account's
 */
public record SnowflakeSettings(
        String account,
        String user,
        @Nullable Secret privateKey,
        @Nullable Secret passphrase,
        @Nullable Secret token,
        @Nullable String role,
        @Nullable String warehouse,
        @Nullable Secret url,
        Duration timeout,
        Map<String, Secret> properties) {

    /** These settings without what is read again at each login. */
    SnowflakeSettings lasting() {
        return new SnowflakeSettings(account, user, null, null, null, role, warehouse, url, timeout, Map.of());
    }
}
