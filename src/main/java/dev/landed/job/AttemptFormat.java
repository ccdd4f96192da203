package dev.landed.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a run's attempts are written in the store. Every later release must read this format. */
final class AttemptFormat {
    private AttemptFormat() {}

    static String write(List<RunAttempt> attempts) {
        ArrayNode all = DataJson.MAPPER.createArrayNode();
        for (RunAttempt attempt : attempts) {
            RunAttempt.Stop stop = attempt.stop();
            all.addObject()
                    .put("state", Words.of(attempt.state()))
                    .put("address", attempt.address())
                    .put("key", attempt.key())
                    .put("handle", attempt.handle())
                    .put("started_at", attempt.startedAt().toEpochMilli())
                    .put("ended_at", Sql.millis(attempt.endedAt()))
                    .put("remote_state", attempt.remarks().state())
                    .put("url", attempt.remarks().url())
                    .put("message", attempt.remarks().message())
                    .put("blocked", attempt.remarks().blocked())
                    .put("lease_until", Sql.millis(attempt.leaseUntil()))
                    .put("stop_at", stop == null ? null : Sql.millis(stop.at()))
                    .put("stop_actor", stop == null ? null : stop.actor());
        }
        return all.toString();
    }

    static List<RunAttempt> read(JsonNode all) {
        return IntStream.range(0, all.size())
                .mapToObj(i -> read(i + 1, all.get(i)))
                .toList();
    }

    private static RunAttempt read(int number, JsonNode node) {
        Instant stopAt = time(node.path("stop_at"));
        return new RunAttempt(
                number,
                Words.parse(RunState.class, node.path("state").asText()),
                node.path("address").asText(),
                node.path("handle").asText(),
                Instant.ofEpochMilli(node.path("started_at").asLong()),
                time(node.path("ended_at")),
                new RunAttempt.Remarks(
                        node.path("remote_state").asText(),
                        node.path("url").asText(),
                        node.path("message").asText(),
                        node.path("blocked").asBoolean()),
                time(node.path("lease_until")),
                stopAt == null
                        ? null
                        : new RunAttempt.Stop(stopAt, node.path("stop_actor").textValue()),
                node.path("key").asText());
    }

    private static @Nullable Instant time(JsonNode millis) {
        return millis.isNumber() ? Instant.ofEpochMilli(millis.asLong()) : null;
    }
}
