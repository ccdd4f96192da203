package dev.landed.config;

import static dev.landed.base.yaml.Scalars.require;
import static dev.landed.base.yaml.ValueTypes.PATH;
import static dev.landed.base.yaml.ValueTypes.choice;
import static dev.landed.base.yaml.ValueTypes.secret;
import static dev.landed.base.yaml.ValueTypes.text;
import static dev.landed.base.yaml.ValueTypes.whole;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Pem;
import dev.landed.base.yaml.PrivateKeys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.config.HttpSettings.Role;
import dev.landed.config.HttpSettings.Tls;
import dev.landed.config.HttpSettings.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Reads {@code http}. */
final class HttpSection {
    private static final Pattern LOOPBACKS = Pattern.compile("localhost|::1|127(\\.(25[0-5]|(2[0-4]|1?\\d)?\\d)){3}");
    private static final Pattern TOKEN_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,62}");
    private static final int SHORTEST_SECRET = 16;

    private static final Keys TLS_KEYS = new Keys("tls");
    private static final Key<Optional<Path>> CERTIFICATE_FILE =
            TLS_KEYS.optional("certificate-file", PATH, "The PEM certificate chain");
    private static final Key<Optional<Path>> KEY_FILE =
            TLS_KEYS.optional("key-file", PATH, "Its PEM key, not encrypted");

    private static final Keys TOKEN_KEYS = new Keys("token");
    private static final Key<Optional<Secret>> SECRET = TOKEN_KEYS.required(
            "secret",
            secret(HttpSection::tokenSecret),
            "At least 16 characters. It is sent as a Bearer token, or as the Basic password from a browser");
    private static final Key<Role> ROLE = TOKEN_KEYS.withDefault(
            "role",
            choice(Role.class),
            "viewer",
            "A `viewer` reads. A `worker` also claims runs and reports on them. An `operator` may do everything");
    private static final Key<Optional<String>> PREFIX = TOKEN_KEYS.optional(
            "prefix",
            text(Prefixes::parse),
            "It [acts only on names](teams.md#tokens) that begin with this, such as `growth-`. It still reads all");

    static final Keys KEYS = new Keys("http");
    private static final Key<String> HOST = KEYS.withDefault(
            "host", text(HttpSection::host), "127.0.0.1", "The address to listen on. Any but loopback needs `tokens`");
    private static final Key<Integer> PORT =
            KEYS.withDefault("port", whole(0, 65_535), "8080", "The port to listen on. 0 takes any free one");
    private static final Key<Optional<String>> PUBLIC_URL = KEYS.optional(
            "public-url",
            text(HttpSection::publicUrl),
            "Where people open the status page. Alerts then link to it. It needs `tokens`");
    private static final Key<Section> TLS = KEYS.section("tls", TLS_KEYS, "Serves HTTPS. It needs both of its keys");
    private static final Key<Map<String, Section>> TOKENS =
            KEYS.map("tokens", TOKEN_KEYS.type(), "Who may call the API, by name. The timeline records the name");

    private final Section section;
    private final Section tls;

    HttpSection(Section section) {
        this.section = section;
        tls = section.get(TLS);
    }

    /** The settings without tokens, and without opening a file. */
    HttpSettings address() {
        return new HttpSettings(section.get(HOST), section.get(PORT), tlsFiles().orElse(null), List.of(), null);
    }

    /** On a reload, {@code running} holds the address that the daemon goes on listening on. */
    HttpSettings read(@Nullable HttpSettings running) {
        HttpSettings address = address();
        checkTlsFiles();
        Map<String, Section> tokens = section.get(TOKENS);
        if (tokens.isEmpty() && !LOOPBACKS.matcher(address.host()).matches()) {
            section.value(HOST)
                    .problem("is not loopback, so anyone who can reach it could pause triggers. Add http.tokens");
        } else if (tokens.isEmpty()
                && running != null
                && !LOOPBACKS.matcher(running.host()).matches()) {
            section.value(TOKENS)
                    .problem("cannot be empty while the daemon listens on " + running.host()
                            + ". Restart it to apply this");
        } else if (tokens.isEmpty() && section.value(PUBLIC_URL).isSet()) {
            section.value(PUBLIC_URL).problem("needs http.tokens, or everyone who can open it would be an operator");
        } else if (tokens.isEmpty() && running != null && running.publicUrl() != null) {
            section.value(TOKENS)
                    .problem("cannot be empty while the daemon has a public-url. Restart it to apply this");
        }
        return new HttpSettings(
                address.host(),
                address.port(),
                address.tls(),
                tokens(tokens),
                section.get(PUBLIC_URL).orElse(null));
    }

    private Optional<Tls> tlsFiles() {
        Value certificate = tls.value(CERTIFICATE_FILE);
        Value key = tls.value(KEY_FILE);
        if (!certificate.isSet() && !key.isSet()) {
            return Optional.empty();
        }
        certificate.required();
        key.required();
        Optional<Path> keyFile = tls.get(KEY_FILE);
        return tls.get(CERTIFICATE_FILE).flatMap(file -> keyFile.map(other -> new Tls(file, other)));
    }

    private void checkTlsFiles() {
        Optional<List<Certificate>> chain = tls.value(CERTIFICATE_FILE).file(Pem::certificates);
        Value keyFile = tls.value(KEY_FILE);
        Optional<PrivateKey> key = keyFile.file(PrivateKeys::forServer);
        if (chain.isPresent()
                && key.isPresent()
                && !PrivateKeys.belongsTo(chain.get().get(0), key.get())) {
            keyFile.problem("is not the key of the first certificate in certificate-file");
        }
        chain.ifPresent(read -> checkPlain(CERTIFICATE_FILE));
        key.ifPresent(read -> checkPlain(KEY_FILE));
    }

    /** The server reads these files by itself, and takes fewer forms than Landed does. */
    private void checkPlain(Key<Optional<Path>> file) {
        try {
            String bytes = Files.readString(tls.get(file).orElseThrow(), ISO_8859_1);
            if (!bytes.contains("-----BEGIN ") || bytes.contains("-----\\")) {
                tls.value(file)
                        .problem("must be plain PEM for the server: UTF-8 with real line breaks, and not in base64");
            }
        } catch (IOException e) {
            tls.value(file).problem("cannot be read");
        }
    }

    private static List<Token> tokens(Map<String, Section> entries) {
        Map<Secret, Token> tokens = new LinkedHashMap<>();
        entries.forEach((name, token) -> {
            if (!TOKEN_NAME.matcher(name).matches()) {
                token.place().problem("is not a legal name. Use up to 63 letters, digits, dots, @, _ and -");
            }
            Role role = token.get(ROLE);
            String prefix = Prefixes.read(token, PREFIX).orElse("");
            Value given = token.value(SECRET);
            token.get(SECRET).ifPresent(secret -> {
                Token twin = tokens.putIfAbsent(secret, new Token(name, secret, role, prefix));
                if (twin != null) {
                    given.problem("is the secret of " + twin.name() + " too, so the two could not be told apart");
                }
            });
        });
        return List.copyOf(tokens.values());
    }

    private static String tokenSecret(String text) {
        require(text.matches("\\p{Graph}+"), "must be ASCII without spaces, since it travels in a header");
        require(
                text.length() >= SHORTEST_SECRET,
                "has fewer than " + SHORTEST_SECRET
                        + " characters, and could be guessed. Make one with: openssl rand -hex 24");
        return text;
    }

    private static String publicUrl(String text) {
        HttpUrl url = HttpUrl.parse(text);
        require(url != null, "must be an https or http URL, such as https://landed.example.com");
        require(
                requireNonNull(url).username().isEmpty()
                        && url.password().isEmpty()
                        && url.query() == null
                        && url.fragment() == null,
                "goes into alerts with a path added, so it cannot have a user, a query or a fragment");
        return url.toString().replaceFirst("/+$", "");
    }

    private static String host(String text) {
        try {
            return new HttpUrl.Builder().scheme("http").host(text).build().host();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + text + "' is not a host name or an address without a port", e);
        }
    }
}
