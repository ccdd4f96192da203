package dev.landed.config;

import static dev.landed.yaml.Scalars.require;

import dev.landed.config.HttpSettings.Role;
import dev.landed.config.HttpSettings.Tls;
import dev.landed.config.HttpSettings.Token;
import dev.landed.yaml.Pem;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Reads {@code http}. */
final class HttpSection {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern LOOPBACKS = Pattern.compile("localhost|::1|127(\\.(25[0-5]|(2[0-4]|1?\\d)?\\d)){3}");
    private static final Pattern TOKEN_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,62}");
    private static final int SHORT_SECRET = 16;

    private final Section section;
    private final Section tls;

    HttpSection(Value value) {
        section = value.section("host", "port", "tls", "tokens");
        tls = section.get("tls").section("certificate-file", "key-file");
    }

    /** The settings without tokens, and without opening a file. */
    HttpSettings address() {
        return new HttpSettings(
                section.get("host").as(HttpSection::host).orElse(LOOPBACK),
                section.get("port")
                        .as(text -> (int) Scalars.whole(text, 0, 65_535))
                        .orElse(8080),
                tlsFiles().orElse(null),
                List.of());
    }

    HttpSettings read() {
        HttpSettings address = address();
        checkTlsFiles();
        Map<String, Value> tokens = section.get("tokens").entries();
        if (tokens.isEmpty() && !LOOPBACKS.matcher(address.host()).matches()) {
            section.get("host")
                    .problem("is not loopback, so anyone who can reach it could pause triggers. Add http.tokens");
        }
        return new HttpSettings(address.host(), address.port(), address.tls(), tokens(tokens));
    }

    private Optional<Tls> tlsFiles() {
        Value certificate = tls.get("certificate-file");
        Value key = tls.get("key-file");
        if (!certificate.isSet() && !key.isSet()) {
            return Optional.empty();
        }
        Optional<Path> keyFile = key.required().path();
        return certificate.required().path().flatMap(file -> keyFile.map(other -> new Tls(file, other)));
    }

    private void checkTlsFiles() {
        Optional<List<Certificate>> chain = tls.get("certificate-file").file(Pem::certificates);
        Value keyFile = tls.get("key-file");
        keyFile.file(Pem::privateKey).ifPresent(key -> {
            if (Pem.encrypted(key)) {
                keyFile.problem("is encrypted. The server needs a key without a passphrase");
            } else if (chain.isPresent() && Pem.mismatched(chain.get().get(0), key)) {
                keyFile.problem("is not the key of the first certificate in certificate-file");
            }
        });
    }

    private static List<Token> tokens(Map<String, Value> entries) {
        Map<Secret, Token> tokens = new LinkedHashMap<>();
        entries.forEach((name, value) -> {
            if (!TOKEN_NAME.matcher(name).matches()) {
                value.problem("is not a legal name. Use up to 63 letters, digits, dots, @, _ and -");
            }
            Section token = value.section("secret", "role");
            Role role = token.get("role").choice(Role.VIEWER);
            Value given = token.get("secret").required();
            given.secret(HttpSection::tokenSecret).ifPresent(secret -> {
                Token twin = tokens.putIfAbsent(secret, new Token(name, secret, role));
                if (twin != null) {
                    given.problem("is the secret of " + twin.name() + " too, so the two could not be told apart");
                } else if (secret.reveal().length() < SHORT_SECRET) {
                    given.warn("is short enough to guess. Make one with: openssl rand -hex 24");
                }
            });
        });
        return List.copyOf(tokens.values());
    }

    private static String tokenSecret(String text) {
        require(text.matches("\\p{Graph}+"), "must be ASCII without spaces, since it travels in a header");
        return text;
    }

    private static String host(String text) {
        try {
            return new HttpUrl.Builder().scheme("http").host(text).build().host();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + text + "' is not a host name or an address without a port", e);
        }
    }
}
