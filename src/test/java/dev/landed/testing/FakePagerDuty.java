package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The Events API v2 as PagerDuty documents it: triggers with one {@code dedup_key} are one incident until it is resolved. */
public final class FakePagerDuty implements AutoCloseable {
    public static final String ROUTING_KEY = "0123456789abcdef0123456789abcdef";

    public final Receiver receiver = Receiver.start().answer(this::answer);

    private final List<Page> pages = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();

    /** One incident, with the triggers that it has had. */
    public record Page(String key, List<JsonNode> triggers, AtomicBoolean resolved) {
        public String summary() {
            return triggers.get(0).at("/payload/summary").asText();
        }

        public boolean open() {
            return !resolved.get();
        }
    }

    /** The keys of a subscriber that sends here, as flow YAML. */
    public String yaml() {
        return "pagerduty: {url: '" + receiver.url() + "', routing-key: " + ROUTING_KEY + "}";
    }

    public List<Page> pages() {
        return List.copyOf(pages);
    }

    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    public synchronized Reply answer(Receiver.Request request) {
        JsonNode event = request.json();
        String key = event.path("dedup_key").asText();
        String action = event.path("event_action").asText();
        if (!event.path("routing_key").asText().equals(ROUTING_KEY)) {
            refusals.add(request.body());
            return Reply.status(400).text("Invalid routing key");
        }
        if (!request.method().equals("POST")
                || request.body().getBytes(UTF_8).length > 512 * 1024
                || key.isEmpty()
                || key.length() > 255
                || !(action.equals("resolve") || (action.equals("trigger") && valid(event)))) {
            refusals.add(request.body());
            return Reply.status(400).text("{\"status\":\"invalid event\"}");
        }
        Optional<Page> open = pages.stream()
                .filter(page -> page.open() && page.key().equals(key))
                .findFirst();
        if (action.equals("resolve")) {
            open.ifPresent(page -> page.resolved().set(true));
        } else if (open.isPresent()) {
            open.get().triggers().add(event);
        } else {
            pages.add(new Page(key, new CopyOnWriteArrayList<>(List.of(event)), new AtomicBoolean()));
        }
        return Reply.status(202).text("{\"status\":\"success\"}");
    }

    @Override
    public void close() {
        receiver.close();
    }

    private static boolean valid(JsonNode trigger) {
        String summary = trigger.at("/payload/summary").asText();
        return !summary.isEmpty()
                && summary.codePointCount(0, summary.length()) <= 1_024
                && !trigger.at("/payload/source").asText().isEmpty()
                && Set.of("critical", "error", "warning", "info")
                        .contains(trigger.at("/payload/severity").asText())
                && trigger.path("links").valueStream().allMatch(link -> link.hasNonNull("href"));
    }
}
