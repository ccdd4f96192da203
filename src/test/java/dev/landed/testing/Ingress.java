package dev.landed.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Locale;
import java.util.Set;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** A reverse proxy that serves a daemon under a path, as a Kubernetes ingress does, and nothing outside that path. */
public final class Ingress implements AutoCloseable {
    private static final String PREFIX = "/teams/data/landed/";
    private static final Set<String> OF_ONE_HOP = Set.of("connection", "content-length", "transfer-encoding");

    private final OkHttpClient client = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .followRedirects(false)
            .build();
    private final DaemonProcess daemon;
    private final HttpServer server;

    public Ingress(DaemonProcess daemon) throws IOException {
        this.daemon = daemon;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(PREFIX, this::forward);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
    }

    @Override
    public void close() {
        server.stop(0);
        client.connectionPool().evictAll();
    }

    private void forward(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        Request.Builder request = new Request.Builder()
                .url(daemon.url() + "/" + exchange.getRequestURI().toString().substring(PREFIX.length()))
                .method(
                        method,
                        method.equals("GET")
                                ? null
                                : RequestBody.create(exchange.getRequestBody().readAllBytes()));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (endToEnd(name)) {
                values.forEach(value -> request.addHeader(name, value));
            }
        });
        try (exchange;
                Response reply = client.newCall(request.build()).execute()) {
            reply.headers().names().stream()
                    .filter(Ingress::endToEnd)
                    .forEach(name -> exchange.getResponseHeaders().put(name, reply.headers(name)));
            exchange.sendResponseHeaders(reply.code(), 0);
            exchange.getResponseBody().write(reply.body().bytes());
        }
    }

    private static boolean endToEnd(String header) {
        return !OF_ONE_HOP.contains(header.toLowerCase(Locale.ROOT));
    }
}
