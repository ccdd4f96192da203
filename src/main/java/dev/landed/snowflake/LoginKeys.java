package dev.landed.snowflake;

import static dev.landed.base.yaml.ValueTypes.PASSWORD;
import static dev.landed.base.yaml.ValueTypes.SECRET;
import static dev.landed.base.yaml.ValueTypes.secret;
import static dev.landed.base.yaml.ValueTypes.secretFile;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Pem;
import dev.landed.base.yaml.PrivateKeys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import java.util.List;
import java.util.Optional;

/** Reads the key or the token of a Snowflake login: Landed's own, or its reader's. */
final class LoginKeys {
    static final Keys KEYS = new Keys("credentials");
    private static final Key<Optional<Secret>> KEY_FILE =
            KEYS.optional("private-key-file", secretFile(Pem::privateKey), "A PEM file with the private key");
    private static final Key<Optional<Secret>> KEY_TEXT =
            KEYS.optional("private-key", secret(Pem::privateKey), "The private key as PEM text");
    static final Key<Optional<Secret>> PASSPHRASE =
            KEYS.optional("private-key-passphrase", PASSWORD, "Opens an encrypted key");
    static final Key<Optional<Secret>> TOKEN = KEYS.optional("token", SECRET, "A programmatic access token");

    /** The keys of which a login has one. */
    static final List<String> WAYS = List.of(KEY_FILE.name(), KEY_TEXT.name(), TOKEN.name());

    private LoginKeys() {}

    static Optional<Secret> privateKey(Section section) {
        Optional<Secret> inline = privateKey(section, KEY_TEXT);
        return privateKey(section, KEY_FILE).or(() -> inline);
    }

    /** The key's text, which is opened here as a login would open it. */
    private static Optional<Secret> privateKey(Section section, Key<Optional<Secret>> key) {
        Optional<Secret> pem = section.get(key);
        Optional<String> passphrase = section.get(PASSPHRASE).map(Secret::reveal);
        if (pem.isPresent()
                && (passphrase.isPresent() || !Pem.encrypted(pem.get().reveal()))) {
            try {
                PrivateKeys.forSnowflake(pem.get().reveal(), passphrase.orElse(null));
            } catch (IllegalArgumentException e) {
                section.value(key).problem(String.valueOf(e.getMessage()));
            }
        } else if (pem.isPresent() && !section.value(PASSPHRASE).isSet()) {
            section.value(PASSPHRASE).problem("is required, because the private key is encrypted");
        }
        return pem;
    }
}
