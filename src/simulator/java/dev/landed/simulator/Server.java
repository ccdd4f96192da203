package dev.landed.simulator;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The HTTP server, on loopback. */
final class Server implements AutoCloseable {
    @FunctionalInterface
    interface Handler {
        void serve(Exchange exchange) throws IOException, InterruptedException;
    }

    static {
        // Without it, Nagle's algorithm holds each reply's body back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer http;
    // A hang holds its thread, so a pool of fixed size would make other requests hang too.
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "simulator-http");
        thread.setDaemon(true);
        return thread;
    });

    /** Speaks TLS if it is given a context. */
    Server(int port, @Nullable SSLContext tls) {
        try {
            var address = new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
            http = tls == null ? HttpServer.create(address, 0) : secure(address, tls);
        } catch (IOException e) {
            throw new UncheckedIOException("The simulator cannot listen on port " + port + ": " + e.getMessage(), e);
        }
        http.setExecutor(threads);
    }

    private static HttpServer secure(InetSocketAddress address, SSLContext tls) throws IOException {
        HttpsServer https = HttpsServer.create(address, 0);
        https.setHttpsConfigurator(new HttpsConfigurator(tls));
        return https;
    }

    void start() {
        http.start();
    }

    void route(String path, Handler handler) {
        http.createContext(path, request -> {
            var exchange = new Exchange(request);
            try {
                handler.serve(exchange);
            } catch (IOException e) {
                if (request.getResponseCode() < 0) {
                    exchange.reply(400, Map.of("error", "The request cannot be read: " + e.getMessage()));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                request.close();
            }
        });
    }

    int port() {
        return http.getAddress().getPort();
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
