package dev.landed.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.config.Destination;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.Dispatcher;
import okhttp3.Dns;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Makes a webhook's HTTP client: one deadline, no redirects, no refused address, the JVM's proxy settings. */
public final class WebhookClients {
    private WebhookClients() {}

    public static OkHttpClient of(Destination.Webhook webhook) {
        // The courier bounds what is in flight. A second limit here could only queue a call outside its deadline.
        Dispatcher unlimited = new Dispatcher();
        unlimited.setMaxRequests(Integer.MAX_VALUE);
        unlimited.setMaxRequestsPerHost(Integer.MAX_VALUE);
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .dispatcher(unlimited)
                .callTimeout(webhook.timeout())
                // Just short of the deadline, so that an endpoint which never accepts is told from a slow one.
                .connectTimeout(webhook.timeout().multipliedBy(9).dividedBy(10).plusMillis(1))
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .followRedirects(false)
                .followSslRedirects(false)
                .dns(WebhookClients::resolve)
                .addInterceptor(WebhookClients::checkTarget);
        if (webhook.authorities() != null) {
            trust(client, webhook.authorities());
        }
        return client.build();
    }

    /** The addresses that are checked are the ones connected to, so a name cannot change its answer in between. */
    private static List<InetAddress> resolve(String host) throws UnknownHostException {
        return Addresses.allowed(host, Dns.SYSTEM.lookup(host));
    }

    /** The client does not resolve a literal address, or a host behind a proxy. */
    private static Response checkTarget(Interceptor.Chain chain) throws IOException {
        try {
            resolve(chain.request().url().host());
        } catch (Addresses.Refused e) {
            throw e;
        } catch (UnknownHostException e) {
            // A proxy may know the name. Without one, connecting fails in the same way.
        }
        return chain.proceed(chain.request());
    }

    private static void trust(OkHttpClient.Builder client, String authorities) {
        try {
            List<Certificate> roots = new ArrayList<>(List.of(trusting(null).getAcceptedIssuers()));
            roots.addAll(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(authorities.getBytes(UTF_8))));
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (int i = 0; i < roots.size(); i++) {
                store.setCertificateEntry("root-" + i, roots.get(i));
            }
            X509TrustManager trust = trusting(store);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {trust}, null);
            client.sslSocketFactory(tls.getSocketFactory(), trust);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(
                    "The certificates of ca-file passed the configuration's check and cannot be used", e);
        }
    }

    /** @param roots null for the JDK's own */
    private static X509TrustManager trusting(@Nullable KeyStore roots) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(roots);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }
}
