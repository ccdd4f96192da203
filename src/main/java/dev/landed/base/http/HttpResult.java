package dev.landed.base.http;

import java.time.Duration;

/** How a call ended. */
public sealed interface HttpResult {

    /** For operators, in our own words: it quotes neither the URL nor anything that the other side wrote. */
    String detail();

    /**
     * A status arrived.
     *
     * @param retryAfter the wait that the Retry-After header asks for, or zero
     * @param whole false if the body was too long, too slow or broke off, and so is only its beginning
     */
    record Answered(int status, Duration retryAfter, String body, boolean whole) implements HttpResult {
        public boolean successful() {
            return status / 100 == 2;
        }

        @Override
        public String detail() {
            return "HTTP " + status + (status / 100 == 3 ? ": redirects are not followed" : "");
        }

        @Override
        public String toString() {
            return detail();
        }
    }

    /** No connection was made, so the other side has certainly not seen the request. */
    record NotSent(String detail) implements HttpResult {}

    /** The request may have arrived, and no status came back. */
    record NoAnswer(String detail) implements HttpResult {}
}
