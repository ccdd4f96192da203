package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** How a {@link Receiver} answers: {@code Reply.status(429).header("Retry-After", "3").after(ofSeconds(1))}. */
public record Reply(
        int status, Map<String, String> headers, Duration delay, long bodyBytes, Duration betweenBytes, String text) {
    public static final Reply OK = status(200);

    public static Reply status(int status) {
        return new Reply(status, Map.of(), Duration.ZERO, 0, Duration.ZERO, "x");
    }

    public Reply header(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, more, delay, bodyBytes, betweenBytes, text);
    }

    /** Says nothing for this long first. */
    public Reply after(Duration silence) {
        return new Reply(status, headers, silence, bodyBytes, betweenBytes, text);
    }

    /** A body of this size, made as it is sent, so it may be huge. */
    public Reply body(long bytes) {
        return new Reply(status, headers, delay, bytes, betweenBytes, text);
    }

    public Reply text(String body) {
        return new Reply(status, headers, delay, body.getBytes(UTF_8).length, betweenBytes, body);
    }

    /** Sends the headers at once, then a body of this size, one byte at a time. */
    public Reply trickle(long bytes, Duration between) {
        return new Reply(status, headers, delay, bytes, between, text);
    }

    void send(HttpExchange exchange) throws IOException, InterruptedException {
        headers.forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(status, bodyBytes == 0 ? -1 : bodyBytes);
        byte[] piece = text.repeat(text.length() == 1 && betweenBytes.isZero() ? 8192 : 1)
                .getBytes(UTF_8);
        for (long left = bodyBytes; left > 0; left -= piece.length) {
            exchange.getResponseBody().write(piece, 0, (int) Math.min(left, piece.length));
            exchange.getResponseBody().flush();
            Thread.sleep(betweenBytes.toMillis());
        }
    }
}
