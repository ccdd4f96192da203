package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.landed.demo.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A webhook endpoint that records each request as it arrives and answers as told: 200 until then. */
public final class Receiver implements AutoCloseable {
    /** A well-formed signing secret, for configurations. */
    public static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("a secret that only these tests use".getBytes(UTF_8));

    private static final ObjectMapper JSON = new ObjectMapper();

    static {
        // Without it each answer with a body waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final boolean tls;
    private final int port = Ports.free();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();
    private volatile Function<Request, Reply> replies = request -> Reply.OK;
    private HttpServer server;
    private ExecutorService threads;

    /** Header names are in lower case, and the path includes the query. */
    public record Request(Instant at, String method, String path, Map<String, List<String>> headers, String body) {
        /** The first value, or null. */
        public String header(String name) {
            return headers.getOrDefault(name.toLowerCase(Locale.ROOT), List.of()).stream()
                    .findFirst()
                    .orElse(null);
        }

        public JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Receiver(boolean tls) {
        this.tls = tls;
        restart();
    }

    public static Receiver start() {
        return new Receiver(false);
    }

    /** HTTPS, under {@link PrivateCa#shared()}. */
    public static Receiver startTls() {
        return new Receiver(true);
    }

    public String url() {
        return (tls ? "https" : "http") + "://127.0.0.1:" + port + "/hook";
    }

    public int port() {
        return port;
    }

    public Receiver answer(Reply reply) {
        return answer(request -> reply);
    }

    /** The function runs on the request's own thread, so it may block. */
    public Receiver answer(Function<Request, Reply> replies) {
        this.replies = replies;
        return this;
    }

    /** Every request so far, whatever the answer was, in order of arrival. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public List<Request> awaitRequests(int atLeast) {
        await(atLeast + " webhook requests")
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(requests::size, size -> size >= atLeast);
        return requests();
    }

    /** The most requests that were waiting for their answer at one time. */
    public int mostAtOnce() {
        return mostOpen.get();
    }

    /** Drops its connections and refuses new ones. */
    public synchronized void stop() {
        if (server != null) {
            threads.shutdownNow();
            server.stop(0);
            server = null;
        }
    }

    /** Comes back on the same port, with the requests so far. */
    public synchronized void restart() {
        stop();
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try {
            if (tls) {
                HttpsServer https = HttpsServer.create(address, 256);
                https.setHttpsConfigurator(
                        new HttpsConfigurator(PrivateCa.shared().sslContext()));
                server = https;
            } else {
                server = HttpServer.create(address, 256);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    @Override
    public void close() {
        stop();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, List<String>> headers = new HashMap<>();
            exchange.getRequestHeaders().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Request request = new Request(
                    Instant.now(),
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    headers,
                    body);
            requests.add(request);
            decide(request).send(exchange);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    // A request stops counting as open before its answer goes, since the client may send the next at once.
    private Reply decide(Request request) throws InterruptedException {
        mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
        try {
            Reply reply = replies.apply(request);
            Thread.sleep(reply.delay().toMillis());
            return reply;
        } finally {
            open.decrementAndGet();
        }
    }
}
