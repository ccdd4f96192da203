package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** One HTTP request and its JSON reply. */
record Exchange(HttpExchange http) {
    private static final int LARGEST_BODY = 4 << 20;
    private static final TypeReference<Map<String, Object>> MAP = new TypeReference<>() {};

    static Map<String, Object> map(JsonNode object) {
        return object.isObject() ? JSON.convertValue(object, MAP) : Map.of();
    }

    /** The scheme, host and port by which the client reached us. */
    String origin() {
        return (http instanceof HttpsExchange ? "https://" : "http://") + header("Host");
    }

    String path() {
        return http.getRequestURI().getPath();
    }

    String header(String name) {
        return requireNonNullElse(http.getRequestHeaders().getFirst(name), "");
    }

    Optional<String> parameter(String name) {
        return Stream.of(requireNonNullElse(http.getRequestURI().getRawQuery(), "")
                        .split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    byte[] body() throws IOException {
        try (InputStream in = header("Content-Encoding").equals("gzip")
                ? new GZIPInputStream(http.getRequestBody())
                : http.getRequestBody()) {
            byte[] body = in.readNBytes(LARGEST_BODY + 1);
            if (body.length > LARGEST_BODY) {
                throw new IOException("the request is larger than 4 MB");
            }
            return body;
        }
    }

    void reply(int status, Object value) throws IOException {
        byte[] body = JSON.writeValueAsBytes(value);
        http.getResponseHeaders().set("Content-Type", "application/json");
        http.sendResponseHeaders(status, body.length);
        http.getResponseBody().write(body);
    }

    /** Starts a reply of any length. */
    JsonGenerator stream() throws IOException {
        http.getResponseHeaders().set("Content-Type", "application/json");
        http.sendResponseHeaders(200, 0);
        return JSON.createGenerator(http.getResponseBody());
    }
}
