package dev.landed.delivery.http;

import static dev.landed.base.yaml.Scalars.require;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.http.HttpCall;
import dev.landed.base.http.HttpResult;
import dev.landed.base.http.HttpValues;
import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.event.template.JsonTemplate;
import dev.landed.event.template.Template;
import dev.landed.event.template.TemplateValues;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP endpoint that takes JSON. The key {@code webhook} gives one that is signed, and {@code http} one with a body of
 * the user's own.
 *
 * @param url its path, query or user may be a secret
 * @param secrets what requests are signed with, or empty if they are not
 * @param body null to send the event itself
 * @param triggers by name, for the body's templates. Empty without a body
 */
public record HttpDestination(
        Secret url,
        String method,
        Map<String, Secret> headers,
        List<Secret> secrets,
        @Nullable JsonTemplate body,
        Map<String, Trigger> triggers,
        List<Integer> acceptStatus,
        RequestLimits limits)
        implements Destination {

    private static final Keys KEYS = new Keys("http-subscriber");
    private static final Key<Optional<Secret>> URL =
            KEYS.required("url", HttpValues.URL, "An `https` or `http` URL. Only its host is ever shown");
    private static final Key<String> METHOD = KEYS.withDefault(
            "method", ValueTypes.text(HttpDestination::methodWithBody), "POST", "`POST`, `PUT` or `PATCH`");
    private static final Key<Map<String, Value>> HEADERS = KEYS.map(
            "headers",
            ValueTypes.UNREAD,
            "Further headers. `Content-Type` is `application/json` unless it is given here");
    private static final Key<Optional<JsonTemplate>> BODY = KEYS.optional(
            "body",
            JsonTemplate.TYPE,
            "Maps and lists whose texts are templates, sent as JSON. Left out, it is the event");
    private static final Key<List<Integer>> ACCEPT_STATUS = KEYS.list(
            "accept-status",
            ValueTypes.whole(200, 599),
            "Statuses that count as delivered besides every 2xx, such as 409");

    public static final Alternative<Destination> KIND = new Alternative<>(
            "http",
            KEYS.with(RequestLimits.KEYS).type().map(HttpDestination::read),
            "Sends each event as an unsigned HTTP request, with a body of your own");

    private static final String CONTENT_TYPE_HEADER = "Content-Type";

    private static final Keys WEBHOOK_KEYS = new Keys("webhook");
    private static final Key<Optional<Secret>> WEBHOOK_URL =
            WEBHOOK_KEYS.required("url", HttpValues.URL, "An `https` or `http` URL. Only its host is ever shown");
    private static final Key<Optional<List<Secret>>> SECRETS = WEBHOOK_KEYS.required(
            "secrets",
            ValueTypes.secret(Signatures::checkedSecret).nonEmptyList(),
            "What requests are signed with; two while rotating. Make one with `echo \"whsec_$(openssl rand -base64 32)\"`",
            "is required, since every request is signed. " + Signatures.MAKE_A_SECRET);
    private static final Key<Map<String, Value>> WEBHOOK_HEADERS = WEBHOOK_KEYS.map(
            "headers",
            ValueTypes.UNREAD,
            "Further headers. Not `Host`, `Content-Type`, the three `webhook-` headers or those that frame the request");
    private static final Key<String> CONTENT_TYPE = WEBHOOK_KEYS.withDefault(
            "content-type",
            ValueTypes.text(HttpDestination::jsonType),
            Event.CONTENT_TYPE,
            "Or `application/json`, for a receiver that reads no other type. The body is the same");

    public static final Alternative<Destination> WEBHOOK = new Alternative<>(
            "webhook",
            WEBHOOK_KEYS.with(RequestLimits.KEYS).type().map(HttpDestination::readWebhook),
            "Sends each event as a signed HTTP request");

    /** A POST of the event itself, signed with each of the secrets. */
    public static HttpDestination webhook(
            Secret url, List<Secret> secrets, Map<String, Secret> headers, String contentType, RequestLimits limits) {
        Map<String, Secret> all = new HashMap<>(headers);
        all.put(CONTENT_TYPE_HEADER, Secret.of(contentType));
        return new HttpDestination(url, "POST", Map.copyOf(all), secrets, null, Map.of(), List.of(), limits);
    }

    private static Destination readWebhook(Section section) {
        return webhook(
                section.get(WEBHOOK_URL).orElse(Secret.of("")),
                section.get(SECRETS).orElse(List.of()),
                HttpValues.headers(
                        section.get(WEBHOOK_HEADERS),
                        Set.of("webhook-id", "webhook-timestamp", "webhook-signature", "content-type")),
                section.get(CONTENT_TYPE),
                RequestLimits.read(section));
    }

    private static Destination read(Section section) {
        return new HttpDestination(
                section.get(URL).orElse(Secret.of("")),
                section.get(METHOD),
                HttpValues.headers(section.get(HEADERS), Set.of()),
                List.of(),
                section.get(BODY).orElse(null),
                Map.of(),
                section.get(ACCEPT_STATUS),
                RequestLimits.read(section));
    }

    @Override
    public String describe() {
        return (signed() ? "webhook at " : "HTTP endpoint at ") + target().host();
    }

    @Override
    public Destination serving(Set<String> events, List<Trigger> followed, Consumer<String> problem) {
        if (body == null) {
            return this;
        }
        body.templates()
                .flatMap(template -> template.problemsForSubscriber(events, followed).stream())
                .distinct()
                .forEach(why -> problem.accept("has a body that " + why));
        return with(followed.stream().collect(toMap(Trigger::name, trigger -> trigger, (one, twin) -> one)));
    }

    @Override
    public boolean configuredAs(Destination before) {
        return before instanceof HttpDestination http && equals(http.with(triggers));
    }

    private HttpDestination with(Map<String, Trigger> byName) {
        return new HttpDestination(url, method, headers, secrets, body, byName, acceptStatus, limits);
    }

    @Override
    public Transport open(Connections connections) {
        HttpUrl target = target();
        return new HttpTransport(
                limits.client(connections),
                limits.concurrency(),
                event -> call(target, event, connections.clock().instant()),
                this::outcome);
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

    private boolean signed() {
        return !secrets.isEmpty();
    }

    private HttpCall call(HttpUrl target, Event event, Instant now) {
        String text = body == null ? event.body() : filled(body, event);
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put(CONTENT_TYPE_HEADER, "application/json");
        headers.forEach((name, value) -> all.put(name, value.reveal()));
        if (signed()) {
            all.putAll(Signatures.headers(secrets, event.id(), text, now));
        }
        return new HttpCall(method, target, all, text);
    }

    private String filled(JsonTemplate template, Event event) {
        try {
            return template.fill(new TemplateValues(event, triggers.get(Subject.triggerOf(event.subject())), null))
                    .toString();
        } catch (Template.Unfilled e) {
            throw new HttpTransport.Unfit(String.valueOf(e.getMessage()));
        }
    }

    private Outcome outcome(HttpResult result) {
        int status = result instanceof HttpResult.Answered answer ? answer.status() : 0;
        if (acceptStatus.contains(status)) {
            return new Outcome.Delivered("HTTP " + status);
        }
        // Only Standard Webhooks gives 410 this meaning.
        return status == 410 && signed()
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

    private static String methodWithBody(String text) {
        String method = text.toUpperCase(Locale.ROOT);
        require(Set.of("POST", "PUT", "PATCH").contains(method), "must be POST, PUT or PATCH");
        return method;
    }
}
