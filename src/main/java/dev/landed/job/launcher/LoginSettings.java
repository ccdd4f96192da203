package dev.landed.job.launcher;

import static dev.landed.base.yaml.Scalars.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A token, or a name with its secret. For a server that asks for no login, all three are null. */
public record LoginSettings(
        @Nullable Secret token,
        @Nullable String name,
        @Nullable Secret secret) {
    public static final ValueType<Secret> TOKEN = ValueTypes.secret(LoginSettings::checkToken);

    public static LoginSettings read(
            Section section,
            Key<Optional<Secret>> token,
            Key<Optional<String>> name,
            Key<Optional<Secret>> secret,
            boolean required) {
        boolean hasToken = section.value(token).isSet();
        boolean hasName = section.value(name).isSet();
        boolean hasSecret = section.value(secret).isSet();
        if (hasToken ? hasName || hasSecret : hasName != hasSecret || (required && !hasName)) {
            section.place()
                    .problem("%s either %s and %s, or %s"
                            .formatted(required ? "needs" : "takes", name.name(), secret.name(), token.name()));
        }
        return new LoginSettings(
                section.get(token).orElse(null),
                section.get(name).orElse(null),
                section.get(secret).orElse(null));
    }

    public static String checkToken(String text) {
        String token = text.strip();
        require(token.matches("\\p{Graph}+"), "must be one word of ASCII text, without Bearer before it");
        return token;
    }

    /** The token as a bearer, or else the name and secret as Basic authentication. */
    public Map<String, String> headers() {
        if (token != null) {
            return ApiLogin.bearer(token.reveal());
        }
        return name == null || secret == null
                ? Map.of()
                : Map.of("Authorization", okhttp3.Credentials.basic(name, secret.reveal(), UTF_8));
    }

    public Redaction redaction() {
        return secret == null ? Redaction.NONE : Redaction.NONE.and(Stream.of(secret.reveal()));
    }
}
