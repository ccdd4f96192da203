package dev.landed.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.landed.config.Destination;
import dev.landed.event.Event;
import dev.landed.time.Durations;
import dev.landed.yaml.Secret;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** POSTs events, signed as Standard Webhooks. */
public final class WebhookTransport implements Transport {
    private static final MediaType CLOUD_EVENT = MediaType.get(Event.CONTENT_TYPE);

    /** A reply is read only so that its connection can be used again. A longer one costs the connection. */
    private static final int LONGEST_REPLY = 64 * 1024;

    private final Destination.Webhook webhook;
    private final InstantSource clock;
    private final HttpUrl url;
    private final OkHttpClient client;

    public WebhookTransport(Destination.Webhook webhook, InstantSource clock) {
        this.webhook = webhook;
        this.clock = clock;
        url = HttpUrl.get(webhook.url().reveal());
        client = WebhookClients.of(webhook);
    }

    @Override
    public CompletableFuture<Outcome> send(Event event) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        client.newCall(request(event)).enqueue(new Callback() {
            @Override
            public void onResponse(Call call, Response response) {
                try (response) {
                    response.body().source().request(LONGEST_REPLY);
                } catch (IOException e) {
                    // The status has arrived, and it is the whole answer.
                }
                outcome.complete(answered(response));
            }

            @Override
            public void onFailure(Call call, IOException failure) {
                outcome.complete(failed(failure));
            }
        });
        // The client's own deadline cannot interrupt a name lookup.
        return outcome.completeOnTimeout(
                timedOut(), webhook.timeout().plusSeconds(1).toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public int concurrency() {
        return webhook.concurrency();
    }

    @Override
    public Duration timeout() {
        return webhook.timeout();
    }

    @Override
    public void close() {
        client.dispatcher().executorService().shutdown();
        client.connectionPool().evictAll();
    }

    private Request request(Event event) {
        long timestamp = clock.instant().getEpochSecond();
        Request.Builder request = new Request.Builder().url(url).header("User-Agent", "Landed");
        if (!url.username().isEmpty()) {
            request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
        }
        webhook.headers().forEach((name, value) -> request.header(name, value.reveal()));
        return request.header("webhook-id", event.id())
                .header("webhook-timestamp", Long.toString(timestamp))
                .header(
                        "webhook-signature",
                        webhook.secrets().stream()
                                .map(secret -> sign(secret, event, timestamp))
                                .collect(joining(" ")))
                .post(RequestBody.create(event.bytes(), CLOUD_EVENT))
                .build();
    }

    private static String sign(Secret secret, Event event, long timestamp) {
        try {
            return new Webhook(secret.reveal()).sign(event.id(), timestamp, event.body());
        } catch (WebhookSigningException | EmptyWebhookSecretException e) {
            throw new IllegalStateException("A secret that passed the configuration's check cannot sign", e);
        }
    }

    private Outcome answered(Response response) {
        String status = "HTTP " + response.code();
        if (response.isSuccessful()) {
            return new Outcome.Delivered(status);
        }
        if (response.code() == 410) {
            return new Outcome.Gone(
                    status + ": the receiver wants no more events, so the subscriber is paused until it is resumed");
        }
        return new Outcome.Failed(
                response.code() / 100 == 3 ? status + ": redirects are not followed" : status,
                RetryAfter.parse(response.header("Retry-After"), clock.instant()));
    }

    /** Says what failed in our own words, since an exception may quote the URL or what the receiver sent. */
    private Outcome failed(IOException failure) {
        String host = url.host();
        if (failure instanceof Addresses.Refused) {
            return new Outcome.Unreachable(requireNonNull(failure.getMessage()));
        }
        if (failure instanceof UnknownHostException) {
            return new Outcome.Unreachable("The name " + host + ", or its proxy's, does not resolve");
        }
        if (failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof SocketTimeoutException) {
            return new Outcome.Unreachable("No connection to " + host + " could be made");
        }
        if (failure instanceof SSLHandshakeException || failure instanceof SSLPeerUnverifiedException) {
            return new Outcome.Unreachable(
                    "The TLS handshake with " + host
                            + " failed. Its certificate must be current, name that host, and be signed by a public authority or one in ca-file");
        }
        return failure instanceof InterruptedIOException
                ? timedOut()
                : new Outcome.Failed(
                        "The exchange with " + host + " broke off ("
                                + failure.getClass().getSimpleName() + ")",
                        Duration.ZERO);
    }

    private Outcome timedOut() {
        return new Outcome.Unanswered("No answer within " + Durations.format(webhook.timeout()));
    }
}
