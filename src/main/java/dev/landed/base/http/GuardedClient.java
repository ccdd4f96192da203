package dev.landed.base.http;

import dev.landed.base.yaml.Pem;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.TrustOptions;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import javax.net.ssl.X509TrustManager;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP client for a URL that a user gave. Each call has one deadline, follows no redirect, goes through the JVM's
 * proxy, and reaches no link-local or cloud metadata address. No method blocks, and no future fails. They complete on
 * a thread that all clients share, so what follows them must not block either.
 *
 * <p>It wraps Vert.x's client, which has no setting that checks the resolved addresses, or that tells a request which
 * was never sent from one which got no answer.
 */
public final class GuardedClient implements AutoCloseable {
    /** Callers bound what they have in flight. A lower limit here could only make a call wait for another. */
    private static final int MOST_CONNECTIONS = 1_024;

    private final HttpClient client;
    private final Duration timeout;
    private final int longestBody;
    private final InstantSource clock;
    private int inFlight;
    private boolean closed;

    /**
     * Makes a client. It starts no thread.
     *
     * @param authorities PEM certificates to trust besides the JDK's roots
     * @param longestBody how many bytes of an answer to read. After a longer one, the connection is closed
     */
    public GuardedClient(@Nullable String authorities, Duration timeout, int longestBody, InstantSource clock) {
        this.timeout = timeout;
        this.longestBody = longestBody;
        this.clock = clock;
        HttpClientOptions options = new HttpClientOptions()
                .setConnectTimeout(Math.toIntExact(timeout.toMillis()))
                .setSslHandshakeTimeout(timeout.toMillis())
                .setSslHandshakeTimeoutUnit(TimeUnit.MILLISECONDS)
                .setMaxHeaderSize(64 * 1024);
        if (authorities != null) {
            options.setTrustOptions(TrustOptions.wrap(trustingAlso(authorities)));
        }
        client = SharedThreads.VERTX
                .httpClientBuilder()
                .with(options)
                .with(new PoolOptions().setHttp1MaxSize(MOST_CONNECTIONS))
                // Vert.x would log a broken connection itself, in the other side's words. The call reports it.
                .withConnectHandler(connection -> connection.exceptionHandler(failure -> {}))
                .build();
    }

    public CompletableFuture<HttpResult> send(HttpCall call) {
        return send(call, length -> true);
    }

    /** Asks {@code mayGrowTo} before the body grows to a length. If it says no, the answer ends as one that is too long. */
    public CompletableFuture<HttpResult> send(HttpCall call, IntPredicate mayGrowTo) {
        return tracked(new CallInFlight(client, call, timeout, longestBody, mayGrowTo, clock).send());
    }

    /** Connects, with TLS if the URL asks for it, and sends no request. Gives the cause if that fails. */
    public CompletableFuture<Optional<String>> connect(HttpUrl url) {
        return tracked(
                new CallInFlight(client, new HttpCall("HEAD", url, Map.of(), null), timeout, 0, length -> true, clock)
                        .connectOnly());
    }

    public Duration timeout() {
        return timeout;
    }

    /** Closes the connections once the calls in flight have ended. */
    @Override
    public synchronized void close() {
        closed = true;
        count(0);
    }

    private <T> CompletableFuture<T> tracked(CompletableFuture<T> call) {
        count(1);
        return call.whenComplete((result, failure) -> count(-1));
    }

    private synchronized void count(int change) {
        inFlight += change;
        if (closed && inFlight == 0) {
            client.close();
        }
    }

    private static X509TrustManager trustingAlso(String authorities) {
        List<Certificate> roots = new ArrayList<>(List.of(Pem.trusting(null).getAcceptedIssuers()));
        roots.addAll(Pem.certificates(authorities));
        return Pem.trusting(roots);
    }
}
