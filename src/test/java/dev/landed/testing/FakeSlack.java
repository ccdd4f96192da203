package dev.landed.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/**
 * An incoming webhook that follows Slack's documentation, and refuses what Slack would refuse or misread. It keeps to
 * one message a second by the clock that it is given.
 */
public final class FakeSlack implements AutoCloseable {
    private static final Pattern UNESCAPED = Pattern.compile("[<>]|&(?!amp;|lt;|gt;)");
    private static final Pattern LINK = Pattern.compile("<https?://[^<>|]+\\|[^<>]+>");

    public final Receiver receiver = Receiver.start().answer(this::answer);

    private final InstantSource clock;
    private final List<String> messages = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();
    private Reply broken;
    private Instant lastPost = Instant.EPOCH;

    public FakeSlack(InstantSource clock) {
        this.clock = clock;
    }

    /** The blocks of each posted message as a reader sees them, a line for each. */
    public List<String> messages() {
        return List.copyOf(messages);
    }

    /** Why it refused requests, not counting the answers that a test put in its place. */
    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    /** Refuses every message with this word for a fault of the webhook, until it is repaired. */
    public synchronized void breakWith(String word) {
        int status = switch (word) {
            case "no_service_id", "user_not_found" -> 400;
            case "invalid_token", "action_prohibited", "posting_to_general_channel_denied" -> 403;
            case "no_active_hooks", "no_service", "no_team", "channel_not_found" -> 404;
            case "channel_is_archived", "team_disabled" -> 410;
            default -> throw new IllegalArgumentException("Slack has no error " + word);
        };
        broken = Reply.status(status).text(word);
    }

    public synchronized void repair() {
        broken = null;
    }

    public synchronized Reply answer(Receiver.Request request) {
        if (broken != null) {
            return broken;
        }
        if (clock.instant().isBefore(lastPost.plusSeconds(1))) {
            return refuse(429, "rate_limited").header("Retry-After", "1");
        }
        JsonNode message = request.json();
        if (!request.method().equals("POST") || !"application/json".equals(request.header("content-type"))) {
            return refuse(400, "invalid_payload");
        }
        if (message.path("text").asText().isEmpty()) {
            return refuse(400, "no_text");
        }
        List<JsonNode> blocks = message.path("blocks").valueStream().toList();
        if (UNESCAPED.matcher(message.get("text").asText()).find()
                || blocks.size() > 50
                || !blocks.stream().allMatch(FakeSlack::valid)) {
            return refuse(400, "invalid_blocks");
        }
        lastPost = clock.instant();
        messages.add(blocks.stream()
                .map(block -> block.at("/text/text")
                        .asText()
                        .replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&amp;", "&"))
                .collect(joining("\n")));
        return Reply.OK.text("ok");
    }

    @Override
    public void close() {
        receiver.close();
    }

    /** Stricter than Slack, which would take markup in any text and act on it. */
    private static boolean valid(JsonNode block) {
        String text = block.at("/text/text").asText();
        boolean safe = block.at("/text/type").asText().equals("plain_text")
                ? !UNESCAPED.matcher(text).find()
                : block.at("/text/type").asText().equals("mrkdwn")
                        && block.at("/text/verbatim").asBoolean()
                        && LINK.matcher(text).matches();
        return block.path("type").asText().equals("section") && !text.isEmpty() && text.length() <= 3_000 && safe;
    }

    private Reply refuse(int status, String word) {
        refusals.add(word);
        return Reply.status(status).text(word);
    }
}
