package dev.landed.delivery.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.http.GuardedClient;
import dev.landed.base.http.HttpCall;
import dev.landed.base.http.HttpResult;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** The transport of every destination that makes one HTTP call for each event. */
record HttpTransport(
        GuardedClient client, int concurrency, Function<Event, HttpCall> call, Function<HttpResult, Outcome> outcome)
        implements Transport {

    /** Thrown by {@code call} for an event that no request can be made of. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String why) {
            super(why);
        }
    }

    static HttpCall postJson(HttpUrl url, JsonNode body) {
        return new HttpCall("POST", url, Map.of("Content-Type", "application/json"), body.toString());
    }

    @Override
    public CompletableFuture<Outcome> send(Event event) {
        try {
            return client.send(call.apply(event)).thenApply(outcome);
        } catch (Unfit e) {
            return CompletableFuture.completedFuture(new Outcome.Unsendable(String.valueOf(e.getMessage())));
        }
    }

    @Override
    public Duration timeout() {
        return client.timeout();
    }

    @Override
    public void close() {
        client.close();
    }

    /** The check of such a destination. Not even a HEAD is sent, since some receivers start their job on any request. */
    static CompletableFuture<Reach> check(GuardedClient client, HttpUrl url) {
        try (client) {
            return client.connect(url)
                    .thenApply(problem ->
                            Reach.of(problem.map(why -> why + "."), "accepts connections. No request was sent."));
        }
    }
}
