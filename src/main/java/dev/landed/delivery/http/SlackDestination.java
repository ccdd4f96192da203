package dev.landed.delivery.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.http.HttpResult;
import dev.landed.base.http.HttpValues;
import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.event.EventText;
import dev.landed.event.GroupData;
import dev.landed.problem.ProblemOutcome;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** A Slack channel, through an incoming webhook. Everything but the link goes as plain text, so no name can ping anyone. */
public record SlackDestination(Secret url) implements Destination {
    private static final int LONGEST_SECTION = 3_000;

    /** Slack's words for what an edit or an administrator must fix. No other part of an answer is passed on. */
    private static final Set<String> ERRORS = Set.of(
            "invalid_payload",
            "no_text",
            "invalid_token",
            "no_service",
            "no_team",
            "team_disabled",
            "action_prohibited",
            "channel_not_found",
            "channel_is_archived");

    private static final Keys KEYS = new Keys("slack");
    private static final Key<Optional<Secret>> URL =
            KEYS.required("url", HttpValues.URL, "The URL of an incoming webhook. It is a secret");

    public static final Alternative<Destination> KIND = new Alternative<>(
            "slack",
            KEYS.type().map(section -> new SlackDestination(section.get(URL).orElse(Secret.of("")))),
            "Posts alerts to a Slack channel");

    @Override
    public String describe() {
        return "Slack at " + target().host();
    }

    @Override
    public String defaultEvents() {
        return "alerts";
    }

    @Override
    public boolean groupsAlerts() {
        return true;
    }

    @Override
    public Duration spacing() {
        return Duration.ofSeconds(1);
    }

    @Override
    public Transport open(Connections connections) {
        return new HttpTransport(
                RequestLimits.hostedClient(connections),
                1,
                event -> HttpTransport.postJson(target(), message(event)),
                SlackDestination::outcome);
    }

    @Override
    public CompletableFuture<Reach> check(Connections connections) {
        return HttpTransport.check(RequestLimits.hostedClient(connections), target());
    }

    private HttpUrl target() {
        return HttpUrl.get(url.reveal());
    }

    private static ObjectNode message(Event event) {
        EventText text = EventText.of(event);
        ObjectNode message = JsonNodeFactory.instance.objectNode();
        // The notification shows this text, and the channel shows the blocks.
        message.put("text", escaped(text.headline())).put("mrkdwn", false).put("unfurl_links", false);
        ArrayNode blocks = message.putArray("blocks");
        Stream.concat(Stream.of(sign(event) + text.headline()), text.paragraphs().stream())
                .forEach(paragraph ->
                        section(blocks, "plain_text", escaped(paragraph)).put("emoji", false));
        Optional.ofNullable(text.url())
                .map(HttpUrl::parse)
                .map(link -> "<" + link.toString().replace("&", "&amp;").replace("|", "%7C") + "|Open the details>")
                .filter(link -> link.length() <= LONGEST_SECTION)
                .ifPresent(link -> section(blocks, "mrkdwn", link).put("verbatim", true));
        return message;
    }

    private static ObjectNode section(ArrayNode blocks, String type, String text) {
        return blocks.addObject()
                .put("type", "section")
                .putObject("text")
                .put("type", type)
                .put("text", text);
    }

    private static String sign(Event event) {
        if (event.data() instanceof GroupData group
                && group.outcome() != null
                && group.outcome() != ProblemOutcome.RECOVERED) {
            return "⚪ ";
        }
        return event.type().equals(Event.GROUP_OPENED) || event.type().equals(Event.RUN_FAILED) ? "🔴 " : "🟢 ";
    }

    /** Escaped as Slack asks, and cut to fit a section, never inside an entity or a character. */
    private static String escaped(String text) {
        String whole = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return whole.length() <= LONGEST_SECTION
                ? whole
                : whole.substring(0, LONGEST_SECTION - 3).replaceFirst("(&[a-z]{0,3}|\\p{Cs})\\z", "") + "...";
    }

    /** A 400 is this message's fault. Any other refusal is the webhook's, so the messages wait for its fix. */
    private static Outcome outcome(HttpResult result) {
        if (!(result instanceof HttpResult.Answered answer) || answer.successful()) {
            return Outcome.of(result);
        }
        String word = answer.body().strip();
        String detail = answer.detail() + (ERRORS.contains(word) ? ": " + word : "");
        if (answer.status() == 400) {
            return new Outcome.Unsendable(detail);
        }
        boolean needsFix = Set.of(403, 404, 410).contains(answer.status());
        return new Outcome.Failed(
                detail
                        + (needsFix
                                ? ". Check the webhook and its channel in Slack, or give the subscriber a new url"
                                : ""),
                answer.retryAfter());
    }
}
