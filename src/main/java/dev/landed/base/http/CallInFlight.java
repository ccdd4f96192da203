package dev.landed.base.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.time.Durations;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.IntPredicate;
import javax.net.ssl.SSLException;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One call, from the name lookup to the end of the answer. Its fields are touched on the event loop alone. */
final class CallInFlight {
    private final HttpClient client;
    private final HttpCall call;
    private final HttpUrl url;
    private final Duration timeout;
    private final int longestBody;
    private final IntPredicate mayGrowTo;
    private final InstantSource clock;
    private final CompletableFuture<HttpResult> result = new CompletableFuture<>();
    private final Buffer body = Buffer.buffer();
    private @Nullable HttpClientRequest connected;
    private @Nullable HttpClientResponse response;
    private long timer;

    CallInFlight(
            HttpClient client,
            HttpCall call,
            Duration timeout,
            int longestBody,
            IntPredicate mayGrowTo,
            InstantSource clock) {
        this.client = client;
        this.call = call;
        this.url = call.url();
        this.timeout = timeout;
        this.longestBody = longestBody;
        this.mayGrowTo = mayGrowTo;
        this.clock = clock;
    }

    CompletableFuture<HttpResult> send() {
        start(this::write);
        return result;
    }

    CompletableFuture<Optional<String>> connectOnly() {
        start(request -> Future.failedFuture("Connecting was all that was asked for"));
        return result.thenApply(
                ended -> ended instanceof HttpResult.NotSent ? Optional.of(ended.detail()) : Optional.empty());
    }

    private void start(Function<HttpClientRequest, Future<HttpClientResponse>> whenConnected) {
        SharedThreads.LOOP.runOnContext(started -> {
            timer = SharedThreads.VERTX.setTimer(
                    Math.max(1, timeout.toMillis()), id -> abandon(new TimeoutException()));
            Future.succeededFuture()
                    .compose(nothing -> connect())
                    .compose(request -> {
                        connected = request.exceptionHandler(this::abandon);
                        // Past the deadline the caller has been told that nothing was sent, and that must stay true.
                        return result.isDone()
                                ? Future.failedFuture(new TimeoutException())
                                : whenConnected.apply(request);
                    })
                    .onSuccess(this::read)
                    .onFailure(this::abandon);
        });
    }

    /** The addresses that are checked are the ones connected to, so a name cannot change its answer in between. */
    private Future<HttpClientRequest> connect() {
        Proxy proxy = proxy();
        Future<List<InetAddress>> target = SharedThreads.resolve(url.host());
        if (!(proxy.address() instanceof InetSocketAddress via)) {
            return target.compose(addresses -> connectToFirst(
                    addresses,
                    address -> options()
                            .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, url.port())))));
        }
        ProxyType type = proxy.type() == Proxy.Type.SOCKS ? ProxyType.SOCKS5 : ProxyType.HTTP;
        // The proxy may resolve a name that this machine cannot.
        return target.recover(failure ->
                        failure instanceof Addresses.Refused ? Future.failedFuture(failure) : Future.succeededFuture())
                .compose(checked -> SharedThreads.resolve(via.getHostString()))
                .compose(addresses -> connectToFirst(
                        addresses,
                        address -> options()
                                .setProxyOptions(new ProxyOptions()
                                        .setType(type)
                                        .setHost(address.getHostAddress())
                                        .setPort(via.getPort()))));
    }

    /** Each address but the last gets half of the time, so that one which drops packets leaves some for the next. */
    private Future<HttpClientRequest> connectToFirst(
            List<InetAddress> addresses, Function<InetAddress, RequestOptions> to) {
        RequestOptions options = to.apply(addresses.get(0));
        if (addresses.size() == 1) {
            return client.request(options);
        }
        return client.request(options.setConnectTimeout(Math.max(1, timeout.toMillis() / 2)))
                .recover(failure -> failure instanceof SSLException || result.isDone()
                        ? Future.failedFuture(failure)
                        : connectToFirst(addresses.subList(1, addresses.size()), to));
    }

    private Proxy proxy() {
        ProxySelector selector = ProxySelector.getDefault();
        URI origin = url.newBuilder()
                .username("")
                .password("")
                .encodedPath("/")
                .query(null)
                .build()
                .uri();
        // A URI has no host if the name has an underscore, and the selector refuses that.
        return selector == null || origin.getHost() == null
                ? Proxy.NO_PROXY
                : selector.select(origin).stream().findFirst().orElse(Proxy.NO_PROXY);
    }

    private RequestOptions options() {
        return new RequestOptions()
                .setMethod(HttpMethod.valueOf(call.method()))
                .setSsl(url.isHttps())
                .setHost(url.host())
                .setPort(url.port())
                .setURI(url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery()))
                .setFollowRedirects(false);
    }

    private Future<HttpClientResponse> write(HttpClientRequest request) {
        String host = url.host().contains(":") ? "[" + url.host() + "]" : url.host();
        request.putHeader("Host", url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port());
        request.putHeader("User-Agent", "Landed");
        if (!url.username().isEmpty()) {
            request.putHeader("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
        }
        call.headers().forEach(request::putHeader);
        return call.body() == null
                ? request.send()
                : request.send(Buffer.buffer(call.body().getBytes(UTF_8)));
    }

    private void read(HttpClientResponse arrived) {
        response = arrived;
        arrived.exceptionHandler(this::abandon)
                .endHandler(ended -> end(answered(arrived, true)))
                .handler(chunk -> {
                    if (result.isDone()) {
                        return;
                    }
                    int fitting = Math.min(longestBody - body.length(), chunk.length());
                    int kept = mayGrowTo.test(body.length() + fitting) ? fitting : 0;
                    body.appendBuffer(chunk, 0, kept);
                    if (kept < chunk.length()) {
                        abandon(new IOException("The answer is too long"));
                    }
                });
    }

    private void abandon(Throwable failure) {
        if (response != null) {
            end(answered(response, false));
        } else {
            end(
                    connected == null
                            ? new HttpResult.NotSent(whyNotSent(failure))
                            : new HttpResult.NoAnswer(whyNoAnswer(failure)));
        }
        if (connected != null) {
            connected.connection().close();
        }
    }

    private void end(HttpResult ended) {
        SharedThreads.VERTX.cancelTimer(timer);
        result.complete(ended);
    }

    private HttpResult answered(HttpClientResponse arrived, boolean whole) {
        return new HttpResult.Answered(
                arrived.statusCode(),
                RetryAfter.parse(arrived.getHeader("Retry-After"), clock.instant()),
                body.toString(UTF_8),
                whole);
    }

    private String whyNotSent(Throwable failure) {
        if (failure instanceof Addresses.Refused) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof UnknownHostException) {
            return "The name " + url.host() + ", or its proxy's, does not resolve";
        }
        // Vert.x also reports a proxy's refusal to connect as a failed handshake.
        if (failure instanceof SSLException && !(failure.getCause() instanceof ConnectException)) {
            return "The TLS handshake with " + url.host()
                    + " failed. Its certificate must be current, name that host, and be signed by a public authority or one in ca-file";
        }
        return "No connection to " + url.host() + " could be made";
    }

    private String whyNoAnswer(Throwable failure) {
        return failure instanceof TimeoutException
                ? "No answer within " + Durations.format(timeout)
                : "The exchange with " + url.host() + " broke off ("
                        + failure.getClass().getSimpleName() + ")";
    }
}
