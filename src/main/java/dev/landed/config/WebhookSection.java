package dev.landed.config;

import static dev.landed.yaml.Scalars.require;
import static dev.landed.yaml.ValueTypes.DURATION;
import static dev.landed.yaml.ValueTypes.TIMEOUT;
import static dev.landed.yaml.ValueTypes.UNREAD;
import static dev.landed.yaml.ValueTypes.file;
import static dev.landed.yaml.ValueTypes.secret;
import static dev.landed.yaml.ValueTypes.whole;

import dev.landed.yaml.Alternative;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.Pem;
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
import java.util.Optional;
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

    private static final Keys KEYS = new Keys("webhook");
    private static final Key<Optional<Secret>> URL =
            KEYS.required("url", secret(WebhookSection::url), "An `https` or `http` URL. Only its host is ever shown");
    private static final Key<Optional<List<Secret>>> SECRETS = KEYS.required(
            "secrets",
            secret(WebhookSection::signingSecret).nonEmptyList(),
            "What requests are signed with; two while rotating. Make one with `echo \"whsec_$(openssl rand -base64 32)\"`",
            "is required, since every request is signed. " + MAKE_ONE);
    private static final Key<Map<String, Value>> HEADERS = KEYS.map(
            "headers",
            UNREAD,
            "Further headers. Not `Host`, `Content-Type`, the three `webhook-` headers or those that frame the request");
    private static final Key<Optional<String>> CA_FILE = KEYS.optional(
            "ca-file", file(WebhookSection::authorities), "PEM certificates to trust besides the JDK's roots");
    private static final Key<Duration> EXCHANGE_TIMEOUT =
            KEYS.withDefault("timeout", TIMEOUT, "15s", "The deadline on the whole exchange");
    private static final Key<Duration> GIVE_UP_AFTER =
            KEYS.withDefault("give-up-after", DURATION, "3d", "A delivery is parked this long after its first attempt");
    private static final Key<Integer> CONCURRENCY =
            KEYS.withDefault("concurrency", whole(1, 256), "8", "Requests in flight at once, up to 256");

    static final Alternative<Destination> KIND = new Alternative<>(
            "webhook", KEYS.type().map(WebhookSection::read), "Sends each event as a signed HTTP request");

    private WebhookSection() {}

    private static Destination read(Section section) {
        return new Destination.Webhook(
                section.get(URL).orElse(Secret.of("")),
                section.get(SECRETS).orElse(List.of()),
                headers(section.get(HEADERS)),
                section.get(CA_FILE).orElse(null),
                section.get(EXCHANGE_TIMEOUT),
                section.get(GIVE_UP_AFTER),
                section.get(CONCURRENCY));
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

    private static Map<String, Secret> headers(Map<String, Value> entries) {
        Map<String, Secret> headers = new HashMap<>();
        Set<String> seen = new HashSet<>();
        entries.forEach((name, value) -> {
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
