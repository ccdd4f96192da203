package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.http.GuardedClient;
import dev.landed.base.http.HttpCall;
import dev.landed.base.http.HttpResult;
import dev.landed.base.json.DataJson;
import dev.landed.job.LaunchFailure;
import dev.landed.job.NewAttempt;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Blocking calls to one orchestrator. A request is sent again only when its login was refused and has been renewed.
 * A failure of any call but {@link #start} is {@code NOT_STARTED}, since no other call can start anything.
 *
 * <p>The launchers make plain REST calls because each needs only a few routes. The vendors' SDKs would bypass
 * {@link GuardedClient}, and their own retries would hide whether a start may have arrived.
 */
public final class JsonApi implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final int LONGEST_ANSWER = AnswerMemory.MOST_MEGABYTES * 1024 * 1024;

    private final String product;
    private final GuardedClient client;
    private final ApiLogin login;
    private final Redaction secrets;

    public JsonApi(String product, ApiServer server, ApiLogin login, Redaction secrets, InstantSource clock) {
        this.product = product;
        this.client = new GuardedClient(server.authorities(), TIMEOUT, LONGEST_ANSWER, clock);
        this.login = login;
        this.secrets = secrets;
    }

    public static ObjectNode object() {
        return DataJson.MAPPER.createObjectNode();
    }

    /** A missing node if the text is not JSON. */
    public static JsonNode parse(String text) {
        try {
            return DataJson.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** A parameter for a system that takes only text. Anything else is written as JSON. */
    public static String asText(JsonNode value) {
        return value.isTextual() ? value.asText() : value.toString();
    }

    public ApiAnswer get(HttpUrl url) throws LaunchFailure {
        return loggedIn(new HttpCall("GET", url, Map.of(), null), secrets, NOT_STARTED);
    }

    public ApiAnswer post(HttpUrl url, JsonNode body) throws LaunchFailure {
        return send("POST", url, "application/json", body);
    }

    public ApiAnswer send(String method, HttpUrl url, String contentType, JsonNode body) throws LaunchFailure {
        return loggedIn(
                new HttpCall(method, url, Map.of("Content-Type", contentType), body.toString()), secrets, NOT_STARTED);
    }

    /** Posts the request that starts an attempt. Returns a success or a definite refusal, and throws {@code UNCLEAR} in between. */
    public ApiAnswer start(HttpUrl url, JsonNode body, NewAttempt attempt) throws LaunchFailure {
        HttpCall call = new HttpCall("POST", url, Map.of("Content-Type", "application/json"), body.toString());
        ApiAnswer answer = loggedIn(call, secrets.andValuesOf(attempt.parameters()), UNCLEAR);
        // A proxy gives 408 and 499 when it stops waiting, and the server may have gone on.
        if (answer.status() >= 499 || answer.status() == 408) {
            throw answer.failure(UNCLEAR, "did not say whether the run has started");
        }
        return answer;
    }

    public ApiAnswer sendWithoutLogin(HttpCall call) throws LaunchFailure {
        return exchange(call, Map.of(), secrets, NOT_STARTED);
    }

    /** What the orchestrator says of a run that was given these parameters, with secrets hidden. */
    public String quote(String words, JsonNode parameters) {
        return secrets.andValuesOf(parameters).apply(words);
    }

    @Override
    public void close() {
        client.close();
    }

    private ApiAnswer loggedIn(HttpCall call, Redaction redaction, LaunchFailure.Kind whenUnsure) throws LaunchFailure {
        Map<String, String> headers = login.headers(this);
        ApiAnswer answer = exchange(call, headers, redaction, whenUnsure);
        return answer.refusesLogin() && login.renew(headers, answer)
                ? exchange(call, login.headers(this), redaction, whenUnsure)
                : answer;
    }

    private ApiAnswer exchange(
            HttpCall call, Map<String, String> loginHeaders, Redaction redaction, LaunchFailure.Kind whenUnsure)
            throws LaunchFailure {
        Map<String, String> headers = new HashMap<>(call.headers());
        headers.putAll(loginHeaders);
        Redaction withLogin = redaction.and(
                Stream.ofNullable(headers.get("Authorization")).map(value -> value.substring(value.indexOf(' ') + 1)));
        headers.put("Accept", "application/json");
        try (AnswerMemory memory = new AnswerMemory()) {
            HttpResult result =
                    await(client.send(new HttpCall(call.method(), call.url(), headers, call.body()), memory::growTo));
            if (result instanceof HttpResult.Answered answer) {
                return new ApiAnswer(
                        product, answer.status(), answer.retryAfter(), json(answer, whenUnsure), withLogin, whenUnsure);
            }
            throw result instanceof HttpResult.NotSent
                    ? new LaunchFailure(NOT_STARTED, product + " cannot be reached. " + result.detail() + ".")
                    : new LaunchFailure(whenUnsure, product + " did not answer. " + result.detail() + ".");
        }
    }

    /** A refusal's status says enough without its body. */
    private JsonNode json(HttpResult.Answered answer, LaunchFailure.Kind whenUnsure) throws LaunchFailure {
        Optional<JsonNode> json = answer.whole() ? AnswerMemory.parse(answer.body()) : Optional.empty();
        if (json.isEmpty() && answer.successful()) {
            throw new LaunchFailure(
                    whenUnsure,
                    "%s's answer broke off, or was too long. Landed reads %d MB at most. Check the url, and the size of the job's runs in %1$s."
                            .formatted(product, AnswerMemory.MOST_MEGABYTES));
        }
        return json.orElse(MissingNode.getInstance());
    }

    private static HttpResult await(CompletableFuture<HttpResult> call) {
        try {
            return call.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new HttpResult.NoAnswer("Landed stopped waiting");
        } catch (ExecutionException e) {
            throw new IllegalStateException("The client reports every failure as a result", e);
        }
    }
}
