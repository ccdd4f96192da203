package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.LaunchFailure;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What an orchestrator answered.
 *
 * @param product its name, with which messages begin
 * @param json the body, or a missing node if that is not JSON
 * @param whenUnreadable what it means if this is a success that cannot be understood
 */
public record ApiAnswer(
        String product,
        int status,
        Duration retryAfter,
        JsonNode json,
        Redaction redaction,
        LaunchFailure.Kind whenUnreadable) {

    /** Where the four APIs and OAuth put their explanations. */
    private static final List<String> EXPLANATIONS =
            List.of("detail", "exception_detail", "exception_message", "message", "error_description", "error");

    /** An expression with wildcards could take hours on megabytes of text. */
    private static final int LONGEST_SEARCHED = 4_000;

    public boolean successful() {
        return status / 100 == 2;
    }

    /** Whether the same request may get another answer later. */
    public boolean isTemporary() {
        return status == 408 || status == 429 || status >= 499;
    }

    boolean refusesLogin() {
        return status == 401 || status == 403;
    }

    public boolean says(int wantedStatus, String expression) {
        return status == wantedStatus && says(expression);
    }

    /** Whether a part of the explanation matches the regular expression, in any letter case. */
    public boolean says(String expression) {
        String explanation = explanation();
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE)
                .matcher(explanation)
                .region(0, Math.min(explanation.length(), LONGEST_SEARCHED))
                .find();
    }

    /** The body of a success. */
    public JsonNode body() throws LaunchFailure {
        if (!successful()) {
            throw failure(NOT_STARTED);
        }
        if (!json.isContainerNode()) {
            throw unreadable();
        }
        return json;
    }

    /** The body of a success, which must have this field. */
    public JsonNode having(String field) throws LaunchFailure {
        if (!body().hasNonNull(field)) {
            throw unreadable();
        }
        return json;
    }

    public LaunchFailure failure(LaunchFailure.Kind kind) {
        return failure(kind, meaning());
    }

    /** {@code what} follows the product's name, and the orchestrator's own words follow that. */
    public LaunchFailure failure(LaunchFailure.Kind kind, String what) {
        String words = redaction.apply(explanation());
        return new LaunchFailure(
                kind,
                "%s %s (HTTP %d%s).".formatted(product, what, status, words.isEmpty() ? "" : ": " + words),
                retryAfter);
    }

    /** The body may hold a token. */
    @Override
    public String toString() {
        return product + " HTTP " + status;
    }

    private LaunchFailure unreadable() {
        return new LaunchFailure(
                whenUnreadable,
                "The answer (HTTP %d) is not what %s's API gives. Check the url.".formatted(status, product));
    }

    private String meaning() {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> "answered with a redirect, which Landed does not follow. Check the url";
            case 401 -> "refused the login";
            case 403 -> "refused the login, or it lacks a permission";
            case 404, 405 -> "does not know the request. Check the url";
            case 429 -> "is limiting requests";
            default -> status >= 500 ? "failed to answer" : "refused the request";
        };
    }

    /** Never the whole body, which may repeat the request, or be a proxy's page. */
    private String explanation() {
        return EXPLANATIONS.stream()
                .map(field -> words(json.path(field)))
                .filter(words -> !words.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** A text, or FastAPI's list of fields that failed validation. */
    private static String words(JsonNode explanation) {
        if (explanation.isArray()) {
            return explanation
                    .valueStream()
                    .map(problem -> problem.path("loc")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(joining(".")) + ": "
                            + problem.path("msg").asText())
                    .collect(joining("; "));
        }
        return explanation.isTextual() ? explanation.asText() : "";
    }
}
