package dev.landed.snowflake;

import dev.landed.base.yaml.Secret;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Snowflake.
 *
 * @param user null if the login's token says who the user is
 * @param privateKey PEM text, from {@code private-key} or {@code private-key-file}
 * @param url a JDBC URL in place of the account's
 */
public record SnowflakeSettings(
        String account,
        @Nullable String user,
        @Nullable Secret privateKey,
        @Nullable Secret passphrase,
        @Nullable Secret token,
        @Nullable String role,
        @Nullable String warehouse,
        @Nullable Secret url,
        Duration timeout,
        ErrorText errorText,
        Map<String, Secret> properties,
        @Nullable ReaderSettings reader) {

    /** The user, for a message. */
    public String describeUser() {
        return user == null ? "the token's user" : user;
    }

    /** These settings without the content of the files that are read again at each login. */
    public SnowflakeSettings lasting() {
        Map<String, Secret> written = new HashMap<>(properties);
        written.replaceAll((name, value) -> value.asWritten());
        return new SnowflakeSettings(
                account,
                user,
                asWritten(privateKey),
                asWritten(passphrase),
                asWritten(token),
                role,
                warehouse,
                url,
                timeout,
                errorText,
                written,
                reader == null ? null : new ReaderSettings(reader.login().lasting(), reader.concurrency()));
    }

    SnowflakeSettings withReader(@Nullable ReaderSettings other) {
        return new SnowflakeSettings(
                account,
                user,
                privateKey,
                passphrase,
                token,
                role,
                warehouse,
                url,
                timeout,
                errorText,
                properties,
                other);
    }

    private static @Nullable Secret asWritten(@Nullable Secret secret) {
        return secret == null ? null : secret.asWritten();
    }
}
