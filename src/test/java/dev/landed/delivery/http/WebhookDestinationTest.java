package dev.landed.delivery.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import dev.landed.testing.PrivateCa;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpHeaders;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookDestinationTest {
    private static final String NEW_SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("the secret that comes next".getBytes(UTF_8));
    private static final Event EVENT = new Event("r-1", Event.LANDED, "job", 1, Instant.EPOCH, "{\"subject\":\"été\"}");
    private static final Duration PATIENT = Duration.ofSeconds(20);

    @AutoClose
    private final Receiver receiver = Receiver.start();

    @Test
    void theOfficialLibraryVerifiesUnderTheOldSecretAndTheNew() throws Exception {
        assertThat(send(receiver.url())).isEqualTo(new Outcome.Delivered("HTTP 200"));

        Receiver.Request request = receiver.requests().get(0);
        HttpHeaders headers = HttpHeaders.of(request.headers(), (name, value) -> true);
        new Webhook(Receiver.SECRET).verify(request.body(), headers.map());
        new Webhook(NEW_SECRET).verify(request.body(), headers.map());
        assertThatThrownBy(() -> new Webhook(NEW_SECRET).verify(request.body() + " ", headers.map()))
                .isInstanceOf(WebhookVerificationException.class);
        assertThat(request.body()).isEqualTo(EVENT.body());
        assertThat(request.header("webhook-id")).isEqualTo("r-1");
        assertThat(request.header("content-type")).isEqualTo("application/cloudevents+json");
        assertThat(request.header("x-team")).isEqualTo("growth");
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 307, 308})
    void aRedirectFailsAndIsNotFollowed(int status) {
        try (Receiver second = Receiver.start()) {
            receiver.answer(Reply.status(status).header("Location", second.url()));
            assertThat(send(receiver.url()))
                    .isEqualTo(new Outcome.Failed("HTTP " + status + ": redirects are not followed", Duration.ZERO));
            assertThat(second.requests()).isEmpty();
        }
    }

    @Test
    void silenceEndsAtTheDeadline() {
        receiver.answer(Reply.OK.after(Duration.ofMinutes(5)));
        assertThat(send(receiver.url(), null, Duration.ofSeconds(1)).detail()).isEqualTo("No answer within 1s");
    }

    @Test
    void neitherATrickleNorAnEndlessReplyHoldsAnAttempt() {
        receiver.answer(Reply.status(500).trickle(100_000, Duration.ofMillis(100)));
        assertThat(send(receiver.url(), null, Duration.ofSeconds(1))).isInstanceOf(Outcome.Failed.class);
        receiver.answer(Reply.OK.body(1L << 40));
        assertThat(send(receiver.url(), null, Duration.ofHours(1))).isInstanceOf(Outcome.Delivered.class);
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyWhenGiven() {
        try (Receiver tls = Receiver.startTls()) {
            assertThat(send(tls.url()).detail()).contains("ca-file");
            assertThat(send(tls.url(), PrivateCa.shared().authorityPem(), PATIENT))
                    .isInstanceOf(Outcome.Delivered.class);
        }
    }

    @Test
    void theJvmsProxyIsUsed() {
        ProxySelector before = ProxySelector.getDefault();
        try (Receiver proxy = Receiver.start()) {
            ProxySelector.setDefault(
                    ProxySelector.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), proxy.port())));
            send(receiver.url());
            assertThat(proxy.requests()).hasSize(1);
            assertThat(receiver.requests()).isEmpty();
        } finally {
            ProxySelector.setDefault(before);
        }
    }

    @Test
    void aUserInTheUrlLogsInAndAFailureShowsOnlyTheHost() {
        String url = "http://me:hunter2@127.0.0.1:" + receiver.port() + "/hooks/s3cret?key=s3cret";
        send(url);
        assertThat(receiver.requests().get(0).header("authorization")).isEqualTo("Basic bWU6aHVudGVyMg==");

        receiver.stop();
        assertThat(send(url)).isEqualTo(new Outcome.Unreachable("No connection to 127.0.0.1 could be made"));
    }

    private static Outcome send(String url) {
        return send(url, null, PATIENT);
    }

    private static Outcome send(String url, String authorities, Duration timeout) {
        HttpDestination webhook = HttpDestination.webhook(
                Secret.of(url),
                List.of(Secret.of(Receiver.SECRET), Secret.of(NEW_SECRET)),
                Map.of("X-Team", Secret.of("growth")),
                Event.CONTENT_TYPE,
                new RequestLimits(authorities, timeout, Duration.ofDays(3), 8));
        try (Transport transport =
                webhook.open(new Connections(Map.of(), OutputStream.nullOutputStream(), Clock.systemUTC()))) {
            return transport.send(EVENT).orTimeout(1, TimeUnit.MINUTES).join();
        }
    }
}
