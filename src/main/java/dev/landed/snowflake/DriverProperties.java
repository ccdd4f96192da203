package dev.landed.snowflake;

import dev.landed.base.yaml.PrivateKeys;
import dev.landed.base.yaml.Secret;
import java.io.UncheckedIOException;
import java.security.PrivateKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the driver is told at a login: our defaults, then the user's properties, then what may not be changed. */
final class DriverProperties {
    private static final Map<String, String> FIXED = Map.of(
            "disablePlatformDetection", "true",
            // PUT and GET would act on this machine's disk, and a check is the user's own SQL.
            "enablePutGet", "false",
            "CLIENT_TELEMETRY_ENABLED", "false",
            "JDBC_QUERY_RESULT_FORMAT", "JSON",
            // If the account has it on, a table with lower-case letters in its name cannot be named at all.
            "QUOTED_IDENTIFIERS_IGNORE_CASE", "false");

    /** The driver gives up this long after we do, so that our deadline is the one that is reported. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private DriverProperties() {}

    static String url(SnowflakeSettings settings) {
        return settings.url() == null
                ? "jdbc:snowflake://" + settings.account() + ".snowflakecomputing.com/"
                : settings.url().reveal();
    }

    /** A locator's region belongs to the host name, not to the account's. */
    static String accountName(SnowflakeSettings settings) {
        return settings.account().split("\\.", -1)[0];
    }

    /** Reads the credentials' files again. The driver ignores the case of a key, and prefers these to the URL's. */
    static Properties read(SnowflakeSettings settings) throws ReadFailure {
        Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(defaults(settings.timeout().plus(GRACE)));
        try {
            settings.properties().forEach((key, value) -> values.put(key, value.reread()));
            values.putAll(credentials(settings));
        } catch (UncheckedIOException e) {
            throw new ReadFailure(ReadFailure.Kind.LOGIN, "Snowflake's credentials cannot be read: " + e.getMessage());
        }
        values.putIfAbsent("account", accountName(settings));
        if (settings.user() != null) {
            values.put("user", settings.user());
        }
        if (settings.role() != null) {
            values.put("role", settings.role());
        }
        if (settings.warehouse() != null) {
            values.put("warehouse", settings.warehouse());
        }
        values.keySet().removeIf(key -> FIXED.keySet().stream().anyMatch(key::equalsIgnoreCase));
        values.putAll(FIXED);

        Properties properties = new Properties();
        properties.putAll(values);
        return properties;
    }

    /** Left to itself, the driver waits on a silent server for half an hour, and an interrupt does not end that. */
    private static Map<String, String> defaults(Duration timeout) {
        String seconds = Long.toString(Math.min(timeout.toSeconds(), Integer.MAX_VALUE / 1000));
        String millis = seconds + "000";
        return Map.of(
                "application", "Landed",
                "QUERY_TAG", "landed",
                // With fewer, the driver does not wait for its own retry of a large result's chunk.
                "maxHttpRetries", "2",
                "loginTimeout", seconds,
                "queryTimeout", seconds,
                "networkTimeout", millis,
                "HTTP_CLIENT_CONNECTION_TIMEOUT", millis,
                "HTTP_CLIENT_SOCKET_TIMEOUT", millis);
    }

    private static Map<String, Object> credentials(SnowflakeSettings settings) throws ReadFailure {
        Map<String, Object> values = new HashMap<>();
        if (settings.privateKey() != null) {
            values.put("authenticator", "SNOWFLAKE_JWT");
            values.put("privateKey", opened(settings.privateKey(), settings.passphrase()));
        } else if (settings.token() != null) {
            values.put("authenticator", "PROGRAMMATIC_ACCESS_TOKEN");
            values.put("token", settings.token().reread().strip());
        }
        return values;
    }

    private static PrivateKey opened(Secret key, @Nullable Secret passphrase) throws ReadFailure {
        try {
            return PrivateKeys.forSnowflake(key.reread(), passphrase == null ? null : passphrase.reread());
        } catch (IllegalArgumentException e) {
            throw new ReadFailure(ReadFailure.Kind.LOGIN, "The private key " + e.getMessage() + ".");
        }
    }
}
