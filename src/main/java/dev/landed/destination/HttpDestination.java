package dev.landed.destination;

import static dev.landed.yaml.Scalars.require;
import static java.util.stream.Collectors.toMap;

import dev.landed.event.Event;
import dev.landed.http.HttpCall;
import dev.landed.http.HttpResult;
import dev.landed.http.HttpValues;
import dev.landed.template.JsonTemplate;
import dev.landed.template.Template;
import dev.landed.template.TemplateValues;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import dev.landed.yaml.Alternative;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.Secret;
import dev.landed.yaml.Section;
import dev.landed.yaml.Value;
import dev.landed.yaml.ValueTypes;
import java.time.Duration;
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
 * Any HTTP endpoint that takes JSON. Its requests are not signed.
 *
 * @param body null to send the event itself
 * @param triggers by name, for the body's templates. Empty without a body
 */
public record HttpDestination(
        Secret url,
        String method,
        Map<String, Secret> headers,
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

    static final Alternative<Destination> KIND = new Alternative<>(
            "http",
            KEYS.with(RequestLimits.KEYS).type().map(HttpDestination::read),
            "Sends each event as an unsigned HTTP request, with a body of your own");

    private static Destination read(Section section) {
        return new HttpDestination(
                section.get(URL).orElse(Secret.of("")),
                section.get(METHOD),
                HttpValues.headers(section.get(HEADERS), Set.of()),
                section.get(BODY).orElse(null),
                Map.of(),
                section.get(ACCEPT_STATUS),
                RequestLimits.read(section));
    }

    @Override
    public String describe() {
        return "HTTP endpoint at " + target().host();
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
        Map<String, Trigger> byName =
                followed.stream().collect(toMap(Trigger::name, trigger -> trigger, (one, twin) -> one));
        return new HttpDestination(url, method, headers, body, byName, acceptStatus, limits);
    }

    @Override
    public Transport open(Connections connections) {
        return new HttpTransport(limits.client(connections), limits.concurrency(), this::call, this::outcome);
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

    private HttpCall call(Event event) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("Content-Type", "application/json");
        headers.forEach((name, value) -> all.put(name, value.reveal()));
        try {
            TemplateValues values = new TemplateValues(event, triggers.get(Subject.triggerOf(event.subject())), null);
            return new HttpCall(
                    method,
                    target(),
                    all,
                    body == null ? event.body() : body.fill(values).toString());
        } catch (Template.Unfilled e) {
            throw new HttpTransport.Unfit(String.valueOf(e.getMessage()));
        }
    }

    private Outcome outcome(HttpResult result) {
        return result instanceof HttpResult.Answered answer && acceptStatus.contains(answer.status())
                ? new Outcome.Delivered("HTTP " + answer.status())
                : Outcome.of(result);
    }

    private static String methodWithBody(String text) {
        String method = text.toUpperCase(Locale.ROOT);
        require(Set.of("POST", "PUT", "PATCH").contains(method), "must be POST, PUT or PATCH");
        return method;
    }
}
