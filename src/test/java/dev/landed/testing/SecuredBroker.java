package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.landed.demo.Ports;
import dev.landed.demo.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import okhttp3.Credentials;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.lang.JoseException;

/** A real broker with a listener for each way of connecting, and an OAuth token endpoint. The tests of a JVM share it. */
public final class SecuredBroker {
    /** The login of {@link Listener#PASSWORD}, and the OAuth client. It may do only what {@link #allow} grants. */
    public static final String USER = "landed";

    public static final String PASSWORD = "correct-horse";

    private static SecuredBroker shared;

    private final Map<Listener, Integer> ports = new EnumMap<>(Listener.class);
    private final Path directory = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "broker");
    private final RsaJsonWebKey signingKey = RsaJwkGenerator.generateJwk(2048);
    private final HttpServer tokens = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final TestBroker broker;

    public enum Listener {
        /** SASL/PLAIN. */
        PASSWORD("SASL_PLAINTEXT"),
        OAUTH("SASL_PLAINTEXT"),
        /** With the certificate of {@link PrivateCa}. */
        TLS("SSL"),
        /** The same, and it asks for a client certificate of that authority. */
        MUTUAL("SSL"),
        /** With {@link #strangerCertificate}. */
        STRANGER("SSL"),
        /** It speaks plain text, and sends its clients on to {@link #TLS}. */
        MISLEADING("PLAINTEXT");

        private final String protocol;

        Listener(String protocol) {
            this.protocol = protocol;
        }
    }

    /** Kafka's own validator, in the broker's JVM, with leave to read the file of keys. */
    public static final class TokenValidator extends OAuthBearerValidatorCallbackHandler {
        @Override
        public void configure(Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> jaas) {
            System.setProperty("org.apache.kafka.sasl.oauthbearer.allowed.urls", (String)
                    configs.get("sasl.oauthbearer.jwks.endpoint.url"));
            super.configure(configs, mechanism, jaas);
        }
    }

    private SecuredBroker() throws IOException, JoseException {
        Stream.of(Listener.values()).forEach(listener -> ports.put(listener, Ports.free()));
        PrivateCa ca = PrivateCa.shared();
        Files.writeString(authority(), ca.authorityPem());
        Files.writeString(identity(), ca.serverKeyPem() + ca.serverCertificatePem());
        Path key = directory.resolve("stranger.key");
        CommandResult.of(
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-subj",
                        "/CN=elsewhere.test",
                        "-keyout",
                        key.toString(),
                        "-out",
                        strangerCertificate().toString())
                .orThrow();
        Files.writeString(strangerIdentity(), Files.readString(key) + Files.readString(strangerCertificate()));

        signingKey.setKeyId("one");
        String keys =
                "file:" + Files.writeString(directory.resolve("jwks.json"), new JsonWebKeySet(signingKey).toJson());
        tokens.createContext("/token", this::issueToken);
        // Its thread takes after the one that starts it, and must not keep the JVM alive.
        Thread starter = new Thread(tokens::start);
        starter.setDaemon(true);
        starter.start();
        broker = TestBroker.start(directory, listeners -> settings(listeners, keys));
    }

    public static synchronized SecuredBroker shared() {
        if (shared == null) {
            try {
                shared = new SecuredBroker();
            } catch (IOException | JoseException e) {
                throw new IllegalStateException(e);
            }
        }
        return shared;
    }

    public TestBroker broker() {
        return broker;
    }

    public String address(Listener listener) {
        return "127.0.0.1:" + ports.get(listener);
    }

    public String tokenUrl() {
        return "http://127.0.0.1:" + tokens.getAddress().getPort() + "/token";
    }

    public Path authority() {
        return directory.resolve("ca.crt");
    }

    /** A key and its certificate, which the authority signed, as a PEM key store. */
    public Path identity() {
        return directory.resolve("identity.pem");
    }

    /** Signed by itself, for a host that is not this one. */
    public Path strangerCertificate() {
        return directory.resolve("stranger.crt");
    }

    public Path strangerIdentity() {
        return directory.resolve("stranger.pem");
    }

    public void allow(AclOperation operation, String topic) {
        AclBinding acl = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:" + USER, "*", operation, AclPermissionType.ALLOW));
        broker.administer(admin -> admin.createAcls(List.of(acl)).all());
    }

    private Map<String, String> settings(String usualListeners, String keysUrl) {
        Map<String, String> all = new HashMap<>();
        all.put("listeners", usualListeners);
        all.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
        String advertised = usualListeners;
        for (Listener listener : Listener.values()) {
            all.put("listeners", all.get("listeners") + "," + listener + "://" + address(listener));
            all.put(
                    "listener.security.protocol.map",
                    all.get("listener.security.protocol.map") + "," + listener + ":" + listener.protocol);
            advertised += "," + listener + "://" + address(listener == Listener.MISLEADING ? Listener.TLS : listener);
        }
        all.put("advertised.listeners", advertised);
        all.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        all.put("super.users", "User:ANONYMOUS;User:CN=localhost");

        all.put("ssl.keystore.type", "PEM");
        all.put("ssl.keystore.location", identity().toString());
        all.put("ssl.truststore.type", "PEM");
        all.put("ssl.truststore.location", authority().toString());
        all.put("listener.name.mutual.ssl.client.auth", "required");
        all.put(
                "listener.name.stranger.ssl.keystore.location",
                strangerIdentity().toString());

        String security = "org.apache.kafka.common.security.";
        all.put("listener.name.password.sasl.enabled.mechanisms", "PLAIN");
        all.put(
                "listener.name.password.plain.sasl.jaas.config",
                security + "plain.PlainLoginModule required user_%s=\"%s\";".formatted(USER, PASSWORD));
        all.put("listener.name.oauth.sasl.enabled.mechanisms", "OAUTHBEARER");
        String oauth = "listener.name.oauth.oauthbearer.sasl.";
        all.put(oauth + "jaas.config", security + "oauthbearer.OAuthBearerLoginModule required;");
        all.put(oauth + "server.callback.handler.class", TokenValidator.class.getName());
        all.put("sasl.oauthbearer.jwks.endpoint.url", keysUrl);
        return all;
    }

    private void issueToken(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!Credentials.basic(USER, PASSWORD)
                    .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(401, -1);
                return;
            }
            JwtClaims claims = new JwtClaims();
            claims.setSubject(USER);
            claims.setIssuedAtToNow();
            claims.setExpirationTimeMinutesInTheFuture(60);
            JsonWebSignature token = new JsonWebSignature();
            token.setPayload(claims.toJson());
            token.setAlgorithmHeaderValue("RS256");
            token.setKeyIdHeaderValue(signingKey.getKeyId());
            token.setKey(signingKey.getPrivateKey());
            byte[] body = ("{\"access_token\": \"" + token.getCompactSerialization() + "\"}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (JoseException e) {
            throw new IOException(e);
        }
    }
}
