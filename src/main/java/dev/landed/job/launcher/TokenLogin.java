package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.http.HttpCall;
import dev.landed.job.LaunchFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** Asks for an access token when it has none, shortly before one expires, and after one is refused. */
public final class TokenLogin implements ApiLogin {
    /** Azure Databricks refuses a token in its last 30 seconds. */
    private static final Duration MARGIN = Duration.ofMinutes(1);

    private final List<HttpCall> requests;
    private final String keys;
    private final InstantSource clock;
    private Map<String, String> headers = Map.of();
    private Instant renewAt = Instant.MIN;

    /**
     * Makes no request yet.
     *
     * @param requests each gives {@code access_token}, and perhaps {@code expires_in}. The next is sent if one's scope is refused
     * @param keys the configuration's keys that the requests are made from, for messages
     */
    public TokenLogin(List<HttpCall> requests, String keys, InstantSource clock) {
        this.requests = requests;
        this.keys = keys;
        this.clock = clock;
    }

    @Override
    public synchronized Map<String, String> headers(JsonApi api) throws LaunchFailure {
        Instant now = clock.instant();
        if (!now.isBefore(renewAt)) {
            ApiAnswer answer = api.sendWithoutLogin(requests.get(0));
            for (int next = 1; next < requests.size() && !answer.successful() && answer.says("scope"); next++) {
                answer = api.sendWithoutLogin(requests.get(next));
            }
            if (answer.status() == 400 || answer.refusesLogin()) {
                throw answer.failure(NOT_STARTED, "refused the login. Check " + keys);
            }
            JsonNode grant = answer.having("access_token");
            headers = ApiLogin.bearer(grant.path("access_token").asText());
            renewAt = grant.has("expires_in")
                    ? now.plusSeconds(grant.path("expires_in").asInt()).minus(MARGIN)
                    : Instant.MAX;
        }
        return headers;
    }

    @Override
    public synchronized boolean renew(Map<String, String> refused, ApiAnswer answer) {
        // Another thread may have renewed it already.
        if (refused.equals(headers)) {
            renewAt = Instant.MIN;
        }
        return true;
    }
}
