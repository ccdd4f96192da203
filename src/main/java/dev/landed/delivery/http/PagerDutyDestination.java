package dev.landed.delivery.http;

import static dev.landed.base.yaml.Scalars.require;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.http.HttpCall;
import dev.landed.base.http.HttpResult;
import dev.landed.base.http.HttpValues;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.event.EventText;
import dev.landed.event.GroupData;
import dev.landed.problem.RootCause;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** A PagerDuty service, through the Events API v2. A group of alerts is one incident, and its key is the {@code dedup_key}. */
public record PagerDutyDestination(Secret routingKey, Level severity, Secret url) implements Destination {
    private static final int LONGEST_SUMMARY = 1_024;

    /** An unknown key gets the text "Invalid routing key", and one of the wrong form gets JSON that names the field. */
    private static final Pattern BLAMES_THE_KEY = Pattern.compile("(?i)routing[ _]key");

    private static final Keys KEYS = new Keys("pagerduty");
    private static final Key<Optional<Secret>> ROUTING_KEY = KEYS.required(
            "routing-key",
            ValueTypes.secret(PagerDutyDestination::integrationKey),
            "The integration key of an Events API v2 integration. It is a secret");
    private static final Key<Level> SEVERITY = KEYS.withDefault(
            "severity", ValueTypes.choice(Level.class), "error", "`critical`, `error`, `warning` or `info`");
    private static final Key<Secret> URL = KEYS.withDefault(
            "url",
            HttpValues.URL,
            "https://events.pagerduty.com/v2/enqueue",
            "Change it for another service region, or a proxy");

    public static final Alternative<Destination> KIND = new Alternative<>(
            "pagerduty",
            KEYS.type()
                    .map(section -> new PagerDutyDestination(
                            section.get(ROUTING_KEY).orElse(Secret.of("")), section.get(SEVERITY), section.get(URL))),
            "Opens and resolves PagerDuty incidents");

    public enum Level {
        CRITICAL,
        ERROR,
        WARNING,
        INFO
    }

    @Override
    public String describe() {
        return "PagerDuty at " + target().host();
    }

    @Override
    public String defaultEvents() {
        return "alerts";
    }

    @Override
    public boolean groupsAlerts() {
        return true;
    }

    /** PagerDuty takes about 120 calls a minute for each key. */
    @Override
    public Duration spacing() {
        return Duration.ofMillis(500);
    }

    @Override
    public Destination serving(Set<String> events, List<Trigger> triggers, Consumer<String> problem) {
        if (!Set.of("alerts", "health").containsAll(events)) {
            problem.accept(
                    "takes only events: [alerts] or [health], since nothing would resolve the incident of another");
        }
        return this;
    }

    @Override
    public Transport open(Connections connections) {
        return new HttpTransport(RequestLimits.hostedClient(connections), 1, this::call, PagerDutyDestination::outcome);
    }

    @Override
    public CompletableFuture<Reach> check(Connections connections) {
        return HttpTransport.check(RequestLimits.hostedClient(connections), target());
    }

    private HttpUrl target() {
        return HttpUrl.get(url.reveal());
    }

    private HttpCall call(Event event) {
        if (!(event.data() instanceof GroupData group)) {
            throw new HttpTransport.Unfit("PagerDuty is sent only groups of alerts, and this event is none");
        }
        boolean resolves = event.type().equals(Event.GROUP_CLOSED);
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("routing_key", routingKey.reveal())
                .put("event_action", resolves ? "resolve" : "trigger")
                .put("dedup_key", group.key());
        if (!resolves) {
            describe(EventText.of(event), group, event, body);
        }
        return HttpTransport.postJson(target(), body);
    }

    private void describe(EventText text, GroupData group, Event event, ObjectNode body) {
        RootCause cause = group.cause();
        // The summary is all that a text message or a phone call gives.
        String summary = text.headline() + (cause == null || cause.message() == null ? "" : ": " + cause.message());
        ObjectNode payload = body.put("client", "Landed")
                .putObject("payload")
                .put("summary", Phrases.oneLine(summary, LONGEST_SUMMARY))
                .put("source", cause == null ? "Landed" : cause.table())
                .put("severity", Words.of(severity))
                .put("timestamp", DataJson.time(event.time()));
        text.paragraphs().forEach(payload.putObject("custom_details").putArray("details")::add);
        if (text.url() != null) {
            body.putArray("links").addObject().put("href", text.url()).put("text", "Open the details");
        }
    }

    /** PagerDuty answers 400 both to a malformed event and to a wrong key. Only the second can be put right. */
    private static Outcome outcome(HttpResult result) {
        if (!(result instanceof HttpResult.Answered answer) || answer.status() != 400) {
            return Outcome.of(result);
        }
        return BLAMES_THE_KEY.matcher(answer.body()).find()
                ? new Outcome.Failed(
                        "HTTP 400: PagerDuty refused the routing-key. Give the integration key of an Events API v2"
                                + " integration, and check that url is that of its service region",
                        answer.retryAfter())
                : new Outcome.Unsendable("HTTP 400: PagerDuty refused the event as malformed");
    }

    private static String integrationKey(String key) {
        require(
                key.matches("\\p{Alnum}{32}"),
                "must be 32 letters and digits: the integration key of a service, not an API key");
        return key;
    }
}
