package dev.landed.web;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.http.HttpServerRequest;

/** An error for a person who typed an address. It loads nothing, since the styles need a token and a known path too. */
final class ErrorPage {
    static final String MEDIA_TYPE = "text/html; charset=utf-8";
    static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    private ErrorPage() {}

    /** Whether a browser asks, outside the API, whose errors are JSON for every client. */
    static boolean suits(HttpServerRequest request) {
        return requireNonNullElse(request.getHeader("Accept"), "").contains("text/html")
                && !path(request).startsWith("/api/");
    }

    static String of(ProblemDetail problem, HttpServerRequest request) {
        // Relative, so that it holds under an ingress's path prefix.
        String overview = "./"
                + "../".repeat((int)
                        path(request).chars().skip(1).filter(c -> c == '/').count());
        return """
                <!doctype html>
                <html lang="en">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%1$s · Landed</title>
                <style>:root { color-scheme: light dark; font: 1rem/1.45 system-ui, sans-serif; } body { max-width: 40rem; margin: 3rem auto; padding: 0 1rem; }</style>
                <h1>%1$s</h1>
                <p id="refusal">%2$s</p>
                <p><a href="%3$s">Go to Landed's overview</a></p>
                </html>
                """.formatted(
                        problem.title(), problem.detail().replace("&", "&amp;").replace("<", "&lt;"), overview);
    }

    private static String path(HttpServerRequest request) {
        return requireNonNullElse(request.path(), "/");
    }
}
