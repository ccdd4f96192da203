package dev.landed.delivery.http;

import static java.util.Map.entry;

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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** A Slack channel, through an incoming webhook. Everything but the link goes as plain text, so no name can ping anyone. */
public record SlackDestination(Secret url) implements Destination {
    private static final int LONGEST_SECTION = 3_000;

    private static final String NEW_URL = "Make a new webhook in Slack, and give the subscriber its url";
    private static final String CUT_SHORT = "Slack does not know this url. Check that it was copied whole";

    /** Slack's words for a fault of the webhook, whatever the status. No unknown part of an answer is passed on. */
    private static final Map<String, String> WEBHOOK_ERRORS = Map.ofEntries(
            entry("no_active_hooks", "Incoming webhooks are switched off for the app. Switch them on in Slack"),
            entry("no_service", "The webhook was removed or disabled. " + NEW_URL),
            entry("invalid_token", "The webhook's token is revoked or wrong. " + NEW_URL),
            entry("no_service_id", CUT_SHORT),
            entry("no_team", CUT_SHORT),
            entry("team_disabled", "The workspace is no longer active. " + NEW_URL),
            entry("channel_not_found", "The webhook's channel is gone. " + NEW_URL),
            entry("user_not_found", "The user whom the webhook posts to is gone. " + NEW_URL),
            entry("channel_is_archived", "Unarchive the channel, or give the subscriber a url for another"),
            entry("action_prohibited", "An administrator of the workspace must allow the webhook to post"),
            entry("posting_to_general_channel_denied", "The webhook's maker may not post in that channel. " + NEW_URL));

    private static final Set<String> OTHER_ERRORS =
            Set.of("invalid_payload", "invalid_blocks", "no_text", "rate_limited", "rollup_error");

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

    /** The messages wait for the fix of a webhook. Only a 400 that does not name one is this message's fault. */
    private static Outcome outcome(HttpResult result) {
        if (!(result instanceof HttpResult.Answered answer) || answer.successful()) {
            return Outcome.of(result);
        }
        String word = answer.body().strip();
        String cause = WEBHOOK_ERRORS.get(word);
        if (cause != null) {
            return new Outcome.Failed(answer.detail() + ": " + word + ". " + cause, answer.retryAfter());
        }
        String detail = answer.detail() + (OTHER_ERRORS.contains(word) ? ": " + word : "");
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
