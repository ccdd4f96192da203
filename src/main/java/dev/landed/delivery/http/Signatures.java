package dev.landed.delivery.http;

import static dev.landed.base.yaml.Scalars.require;
import static java.util.stream.Collectors.joining;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.landed.base.yaml.Secret;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Signs requests as Standard Webhooks asks. */
final class Signatures {
    static final String MAKE_A_SECRET = "Make one with: echo \"whsec_$(openssl rand -base64 32)\"";

    private static final String SECRET_PREFIX = "whsec_";

    private Signatures() {}

    static Map<String, String> headers(List<Secret> secrets, String id, String body, Instant now) {
        long timestamp = now.getEpochSecond();
        return Map.of(
                "webhook-id", id,
                "webhook-timestamp", Long.toString(timestamp),
                "webhook-signature",
                        secrets.stream()
                                .map(secret -> sign(secret, id, timestamp, body))
                                .collect(joining(" ")));
    }

    static String checkedSecret(String secret) {
        int bytes = secret.startsWith(SECRET_PREFIX) ? decodedLength(secret.substring(SECRET_PREFIX.length())) : 0;
        require(
                bytes >= 24 && bytes <= 64,
                "must be whsec_ and then 24 to 64 random bytes in base64. " + MAKE_A_SECRET);
        return secret;
    }

    private static String sign(Secret secret, String id, long timestamp, String body) {
        try {
            return new Webhook(secret.reveal()).sign(id, timestamp, body);
        } catch (WebhookSigningException | EmptyWebhookSecretException e) {
            throw new IllegalStateException("A secret that passed the configuration's check cannot sign", e);
        }
    }

    private static int decodedLength(String base64) {
        try {
            return Base64.getDecoder().decode(base64).length;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }
}
