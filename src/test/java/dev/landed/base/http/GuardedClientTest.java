package dev.landed.base.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.PrivateCa;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the webhook's tests do not show: the answer's body, the shared threads, and peers that are no HTTP servers. */
class GuardedClientTest {
    private static final Duration PATIENT = Duration.ofMinutes(1);

    @AutoClose
    private final Receiver receiver = Receiver.start();

    @Test
    void aBodyIsReadUpToItsLimit() {
        receiver.answer(Reply.OK.body(100));
        assertThat(get(receiver.url())).isInstanceOfSatisfying(HttpResult.Answered.class, answer -> {
            assertThat(answer.body()).hasSize(100);
            assertThat(answer.whole()).isTrue();
        });
        receiver.answer(Reply.OK.body(101));
        assertThat(get(receiver.url())).isInstanceOfSatisfying(HttpResult.Answered.class, answer -> {
            assertThat(answer.body()).hasSize(100);
            assertThat(answer.whole()).isFalse();
        });
    }

    @Test
    void aNameIsResolvedAndStaysTheHost() {
        assertThat(get("http://localhost:" + receiver.port() + "/a%20b?c=d").detail())
                .isEqualTo("HTTP 200");
        assertThat(receiver.requests().get(0).header("host")).isEqualTo("localhost:" + receiver.port());
        assertThat(receiver.requests().get(0).path()).isEqualTo("/a%20b?c=d");
    }

    @Test
    void twoHundredClientsOfASilentServerTakeFewThreadsAndDelayNoOther() throws IOException {
        get(receiver.url());
        int before = ManagementFactory.getThreadMXBean().getThreadCount();
        List<CompletableFuture<HttpResult>> calls = new ArrayList<>();
        try (ServerSocket silent = new ServerSocket(0, 500, InetAddress.getLoopbackAddress())) {
            for (int i = 0; i < 200; i++) {
                try (GuardedClient client = client()) {
                    calls.add(client.send(call("http://127.0.0.1:" + silent.getLocalPort())));
                    calls.add(client.send(call("http://127.0.0.1:" + silent.getLocalPort())));
                }
            }
            assertThat(get(receiver.url()).detail()).isEqualTo("HTTP 200");
            assertThat(calls).noneMatch(CompletableFuture::isDone);
            assertThat(ManagementFactory.getThreadMXBean().getThreadCount() - before)
                    .isLessThan(50);
        }
        assertThat(calls).noneMatch(call -> call.join() instanceof HttpResult.Answered);
    }

    @Test
    void aPeerThatSpeaksNoHttpIsNotQuoted() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                GuardedClient client = client()) {
            CompletableFuture<HttpResult> result = client.send(call("http://127.0.0.1:" + server.getLocalPort()));
            try (Socket peer = server.accept()) {
                peer.getInputStream().read();
                peer.getOutputStream().write("SSH-2.0-planted planted planted\r\n\r\n".getBytes(UTF_8));
                assertThat(result.join()).isInstanceOf(HttpResult.NoAnswer.class);
                assertThat(result.join().detail()).contains("broke off").doesNotContain("planted");
            }
        }
    }

    @Test
    void httpsGoesThroughTheJvmsProxyInATunnel() throws IOException {
        ProxySelector before = ProxySelector.getDefault();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (Receiver tls = Receiver.startTls();
                ServerSocket proxy = new ServerSocket(0, 1, loopback);
                GuardedClient client =
                        new GuardedClient(PrivateCa.shared().authorityPem(), PATIENT, 100, Clock.systemUTC())) {
            ProxySelector.setDefault(ProxySelector.of(new InetSocketAddress(loopback, proxy.getLocalPort())));
            proxy.setSoTimeout(60_000);
            CompletableFuture<HttpResult> result = client.send(call("https://localhost:" + tls.port() + "/s3cret"));
            try (Socket near = proxy.accept();
                    Socket far = new Socket(Proxy.NO_PROXY)) {
                far.connect(new InetSocketAddress(loopback, tls.port()));
                StringBuilder head = new StringBuilder();
                while (head.indexOf("\r\n\r\n") < 0) {
                    head.append((char) new DataInputStream(near.getInputStream()).readByte());
                }
                assertThat(head).startsWith("CONNECT localhost:" + tls.port()).doesNotContain("s3cret");
                near.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                relay(near, far);
                relay(far, near);
                assertThat(result.join().detail()).isEqualTo("HTTP 200");
            }
        } finally {
            ProxySelector.setDefault(before);
        }
    }

    private static void relay(Socket from, Socket to) {
        new Thread(() -> {
                    try {
                        from.getInputStream().transferTo(to.getOutputStream());
                    } catch (IOException closed) {
                        // The test has closed the tunnel.
                    }
                })
                .start();
    }

    private static HttpResult get(String url) {
        try (GuardedClient client = client()) {
            return client.send(call(url)).join();
        }
    }

    private static GuardedClient client() {
        return new GuardedClient(null, PATIENT, 100, Clock.systemUTC());
    }

    private static HttpCall call(String url) {
        return new HttpCall("GET", HttpUrl.get(url), Map.of(), null);
    }
}
