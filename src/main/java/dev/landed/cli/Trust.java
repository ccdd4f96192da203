package dev.landed.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;

/** Whom a client command believes to be the daemon. */
final class Trust {
    private Trust() {}

    static void authorities(OkHttpClient.Builder http, Path file) {
        anchor(http, read(file));
    }

    /** Accepts the daemon's own certificate and no other. It seldom names loopback, and being the very one is more than a name. */
    static void exactly(OkHttpClient.Builder http, Path certificateFile) {
        Certificate own = read(certificateFile).get(0);
        anchor(http, List.of(own));
        http.hostnameVerifier((host, session) -> {
            try {
                return own.equals(session.getPeerCertificates()[0]);
            } catch (SSLPeerUnverifiedException e) {
                return false;
            }
        });
    }

    private static List<Certificate> read(Path file) {
        try {
            List<Certificate> found = new ArrayList<>();
            // The file may hold a key too, which the factory would stumble on.
            Matcher block = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----")
                    .matcher(new String(Files.readAllBytes(file), UTF_8));
            while (block.find()) {
                found.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(block.group().getBytes(UTF_8))));
            }
            if (found.isEmpty()) {
                throw ClientFailure.usage(
                        file + " holds no certificate. It needs PEM text: -----BEGIN CERTIFICATE-----");
            }
            return found;
        } catch (IOException e) {
            throw ClientFailure.usage(file + (Files.exists(file) ? " cannot be read." : " does not exist.")
                    + " Name the certificates to trust with --ca-file.");
        } catch (CertificateException e) {
            throw ClientFailure.usage(file + " holds a certificate that is damaged.");
        }
    }

    private static void anchor(OkHttpClient.Builder http, List<Certificate> anchors) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (int i = 0; i < anchors.size(); i++) {
                store.setCertificateEntry("anchor-" + i, anchors.get(i));
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, factory.getTrustManagers(), null);
            http.sslSocketFactory(tls.getSocketFactory(), (X509TrustManager) factory.getTrustManagers()[0]);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The JDK cannot trust certificates that it has read", e);
        }
    }
}
