package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Who may log in. Until a key or a token is given, anyone may. */
final class Credentials {
    private final Map<String, PublicKey> keys = new ConcurrentHashMap<>();
    private final Map<String, String> tokens = new ConcurrentHashMap<>();

    void authorize(String user, PublicKey key) {
        keys.put(user.toUpperCase(Locale.ROOT), key);
    }

    void authorize(String user, String token) {
        tokens.put(user.toUpperCase(Locale.ROOT), token);
    }

    void verify(String account, String user, JsonNode login) {
        if (keys.isEmpty() && tokens.isEmpty()) {
            return;
        }
        String token = login.path("TOKEN").asText();
        switch (login.path("AUTHENTICATOR").asText().toUpperCase(Locale.ROOT)) {
            case "SNOWFLAKE_JWT" -> require(isSigned(token, account + "." + user, keys.get(user)), 390144);
            case "PROGRAMMATIC_ACCESS_TOKEN" -> require(token.equals(tokens.get(user)), 394400);
            default -> require(login.path("PASSWORD").asText().equals(tokens.get(user)), 390100);
        }
    }

    private static void require(boolean valid, int otherwise) {
        if (!valid) {
            throw SnowflakeError.of(otherwise);
        }
    }

    private static boolean isSigned(String jwt, String subject, @Nullable PublicKey key) {
        String[] parts = jwt.split("\\.", -1);
        if (key == null || parts.length != 3) {
            return false;
        }
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(key);
            signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
            JsonNode claims = JSON.readTree(Base64.getUrlDecoder().decode(parts[1]));
            String fingerprint = Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(key.getEncoded()));
            return signature.verify(Base64.getUrlDecoder().decode(parts[2]))
                    && claims.path("sub").asText().equals(subject)
                    && claims.path("iss").asText().equals(subject + ".SHA256:" + fingerprint)
                    // Drivers sign by the real clock, whichever one the account runs on.
                    && claims.path("exp").asLong() >= Instant.now().getEpochSecond();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            return false;
        }
    }
}
