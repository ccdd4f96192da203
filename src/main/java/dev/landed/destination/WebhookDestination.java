package dev.landed.destination;

import static dev.landed.yaml.Scalars.require;
import static java.util.stream.Collectors.joining;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.landed.event.Event;
import dev.landed.http.HttpCall;
import dev.landed.http.HttpResult;
import dev.landed.http.HttpValues;
import dev.landed.yaml.Alternative;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import dev.landed.yaml.ValueTypes;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;

/**
 * An HTTP endpoint that is sent each event as a POST, signed as Standard Webhooks.
 *
 * @param url an http or https URL whose path, query or user may be a secret
 */
public record WebhookDestination(
        Secret url, List<Secret> secrets, Map<String, Secret> headers, String contentType, RequestLimits limits)
        implements Destination {

    private static final String SECRET_PREFIX = "whsec_";
    private static final String MAKE_ONE = "Make one with: echo \"whsec_$(openssl rand -base64 32)\"";
    private static final Set<String> OUR_HEADERS =
            Set.of("webhook-id", "webhook-timestamp", "webhook-signature", "content-type");

    private static final Keys KEYS = new Keys("webhook");
    private static final Key<Optional<Secret>> URL =
            KEYS.required("url", HttpValues.URL, "An `https` or `http` URL. Only its host is ever shown");
    private static final Key<Optional<List<Secret>>> SECRETS = KEYS.required(
            "secrets",
            ValueTypes.secret(WebhookDestination::signingSecret).nonEmptyList(),
            "What requests are signed with; two while rotating. Make one with `echo \"whsec_$(openssl rand -base64 32)\"`",
            "is required, since every request is signed. " + MAKE_ONE);
    private static final Key<Map<String, Value>> HEADERS = KEYS.map(
            "headers",
            ValueTypes.UNREAD,
            "Further headers. Not `Host`, `Content-Type`, the three `webhook-` headers or those that frame the request");
    private static final Key<String> CONTENT_TYPE = KEYS.withDefault(
            "content-type",
            ValueTypes.text(WebhookDestination::jsonType),
            Event.CONTENT_TYPE,
            "Or `application/json`, for a receiver that reads no other type. The body is the same");

    static final Alternative<Destination> KIND = new Alternative<>(
            "webhook",
            KEYS.with(RequestLimits.KEYS).type().map(WebhookDestination::read),
            "Sends each event as a signed HTTP request");

    private static Destination read(Section section) {
        return new WebhookDestination(
                section.get(URL).orElse(Secret.of("")),
                section.get(SECRETS).orElse(List.of()),
                HttpValues.headers(section.get(HEADERS), OUR_HEADERS),
                section.get(CONTENT_TYPE),
                RequestLimits.read(section));
    }

    @Override
    public String describe() {
        return "webhook at " + target().host();
    }

    @Override
    public Transport open(Connections connections) {
        HttpUrl target = target();
        return new HttpTransport(
                limits.client(connections),
                limits.concurrency(),
                event -> call(target, event, connections.clock().instant()),
                WebhookDestination::outcome);
    }

    @Override
    public CompletableFuture<Reach> check(Connections connections) {
        return HttpTransport.check(limits.client(connections), target());
    }

    @Override
    public Optional<Duration> parkAfter() {
        return Optional.of(limits.giveUpAfter());
    }

    private HttpUrl target() {
        return HttpUrl.get(url.reveal());
    }

    private HttpCall call(HttpUrl target, Event event, Instant now) {
        long timestamp = now.getEpochSecond();
        Map<String, String> all = new HashMap<>();
        headers.forEach((name, value) -> all.put(name, value.reveal()));
        all.put("Content-Type", contentType);
        all.put("webhook-id", event.id());
        all.put("webhook-timestamp", Long.toString(timestamp));
        all.put(
                "webhook-signature",
                secrets.stream().map(secret -> sign(secret, event, timestamp)).collect(joining(" ")));
        return new HttpCall("POST", target, all, event.body());
    }

    private static String sign(Secret secret, Event event, long timestamp) {
        try {
            return new Webhook(secret.reveal()).sign(event.id(), timestamp, event.body());
        } catch (WebhookSigningException | EmptyWebhookSecretException e) {
            throw new IllegalStateException("A secret that passed the configuration's check cannot sign", e);
        }
    }

    private static Outcome outcome(HttpResult result) {
        return result instanceof HttpResult.Answered answer && answer.status() == 410
                ? new Outcome.Gone(
                        "HTTP 410: the receiver wants no more events, so the subscriber is paused until it is resumed")
                : Outcome.of(result);
    }

    private static String jsonType(String text) {
        String type = text.toLowerCase(Locale.ROOT);
        require(
                type.equals(Event.CONTENT_TYPE) || type.equals("application/json"),
                "must be " + Event.CONTENT_TYPE + " or application/json");
        return type;
    }

    private static String signingSecret(String secret) {
        int bytes = secret.startsWith(SECRET_PREFIX) ? decodedLength(secret.substring(SECRET_PREFIX.length())) : 0;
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
}
