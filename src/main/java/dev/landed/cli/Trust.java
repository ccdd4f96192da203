package dev.landed.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;

/** Which certificates a client command accepts from the daemon. */
final class Trust {
    private Trust() {}

    static void authorities(OkHttpClient.Builder http, Path file) {
        trustOnly(http, read(file));
    }

    /** Accepts the daemon's own certificate and no other. It seldom names loopback, so the host name is not checked. */
    static void exactly(OkHttpClient.Builder http, Path certificateFile) {
        Certificate own = read(certificateFile).get(0);
        trustOnly(http, List.of(own));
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
            return Pem.certificates(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
            throw ClientFailure.usage(file + (Files.exists(file) ? " cannot be read." : " does not exist.")
                    + " Name the certificates to trust with --ca-file.");
        } catch (IllegalArgumentException e) {
            throw ClientFailure.usage(file + " " + e.getMessage());
        }
    }

    private static void trustOnly(OkHttpClient.Builder http, List<Certificate> roots) {
        try {
            X509TrustManager trust = Pem.trusting(roots);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {trust}, null);
            http.sslSocketFactory(tls.getSocketFactory(), trust);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JDK has no TLS", e);
        }
    }
}
