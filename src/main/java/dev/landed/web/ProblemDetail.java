package dev.landed.web;

import io.netty.handler.codec.http.HttpResponseStatus;

/** An error, as RFC 9457 has it. {@code detail} is written for people. */
public record ProblemDetail(String type, String title, int status, String detail) {
    public static final String MEDIA_TYPE = "application/problem+json";

    static ProblemDetail of(int status, String detail) {
        return new ProblemDetail(
                "about:blank", HttpResponseStatus.valueOf(status).reasonPhrase(), status, detail);
    }
}
