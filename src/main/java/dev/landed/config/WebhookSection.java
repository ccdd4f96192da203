package dev.landed.config;

import static dev.landed.yaml.Scalars.require;

import dev.landed.yaml.Pem;
import dev.landed.yaml.Scalars;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Reads a subscriber's {@code webhook}. */
final class WebhookSection {
    private static final String PREFIX = "whsec_";
    private static final String MAKE_ONE = "Make one with: echo \"whsec_$(openssl rand -base64 32)\"";
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Set<String> OUR_HEADERS = Set.of(
            "webhook-id",
            "webhook-timestamp",
            "webhook-signature",
            "content-type",
            "content-length",
            "content-encoding",
            "transfer-encoding",
            "connection",
            "upgrade",
            "expect",
            "host");

    private WebhookSection() {}

    static Destination.Webhook read(Value value) {
        Section section =
                value.section("url", "secrets", "headers", "ca-file", "timeout", "give-up-after", "concurrency");
        List<Value> secrets = section.get("secrets").items();
        if (secrets.isEmpty()) {
            section.get("secrets").problem("is required, since every request is signed. " + MAKE_ONE);
        }
        return new Destination.Webhook(
                section.get("url").required().secret(WebhookSection::url).orElse(Secret.of("")),
                secrets.stream()
                        .flatMap(item -> item.secret(WebhookSection::signingSecret).stream())
                        .toList(),
                headers(section.get("headers")),
                section.get("ca-file").file(WebhookSection::authorities).orElse(null),
                section.get("timeout").as(Scalars::timeout).orElse(Duration.ofSeconds(15)),
                section.get("give-up-after").as(Scalars::positive).orElse(Duration.ofDays(3)),
                section.get("concurrency")
                        .as(text -> (int) Scalars.whole(text, 1, 256))
                        .orElse(8));
    }

    private static String url(String url) {
        require(url.matches("(?is)https?://.*"), "must start with https:// or http://");
        require(url.matches("\\S+") && HttpUrl.parse(url) != null, "is not a valid URL. Check its host and port");
        return url;
    }

    private static String signingSecret(String secret) {
        int bytes = secret.startsWith(PREFIX) ? decodedLength(secret.substring(PREFIX.length())) : 0;
        require(bytes >= 24 && bytes <= 64, "must be whsec_ and then 24 to 64 random bytes in base64. " + MAKE_ONE);
        return secret;
    }

    private static int decodedLength(String base64) {
        try {
            return Base64.getDecoder().decode(base64).length;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }

    private static String authorities(String pem) {
        Pem.certificates(pem);
        require(!pem.contains("PRIVATE KEY-----"), "holds a private key. It should have certificates alone");
        return pem;
    }

    private static Map<String, Secret> headers(Value map) {
        Map<String, Secret> headers = new HashMap<>();
        Set<String> seen = new HashSet<>();
        map.entries().forEach((name, value) -> {
            String folded = name.toLowerCase(Locale.ROOT);
            if (!HEADER_NAME.matcher(name).matches()) {
                value.problem("is not a legal header name");
            } else if (OUR_HEADERS.contains(folded)) {
                value.problem("is a header that Landed sets itself");
            } else if (!seen.add(folded)) {
                value.problem("appears twice. Letter case does not count in a header's name");
            }
            value.secret(WebhookSection::headerValue).ifPresent(secret -> headers.put(name, secret));
        });
        return Map.copyOf(headers);
    }

    private static String headerValue(String text) {
        require(text.matches("[\\p{Print}\\t]+"), "must be one line of ASCII text");
        return text;
    }
}
